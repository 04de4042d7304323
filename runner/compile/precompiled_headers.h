// Cooperative groups and CUB take seconds to parse. NVRTC can save that work as a precompiled
// header, which is kept in the user's cache. It is made from the toolkit's headers alone, and never
// from a student's text, so one file's compile can leave nothing behind for another's.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "compile/source_text.h"

namespace labrun {

// The #include <...> lines with which the file begins, if any of them is slow. Otherwise empty.
std::string slow_opening_includes(const StudentFile& file);

// A compile that may write only in `scratch`, an empty folder. Returns whether `header` is sound.
using HeaderStep =
    std::function<bool(const std::filesystem::path& header, const std::filesystem::path& scratch)>;

// Calls `use` with the header for `key`, which is all that it depends on. If the cache lacks it,
// `make` is first asked to write it. Where there is none to be had, `use` is not called.
void with_precompiled_header(const std::string& key, const HeaderStep& make, const HeaderStep& use);

}  // namespace labrun
