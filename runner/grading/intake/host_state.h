// Reads the state folder of `labrun host` as one more kind of download.
#pragma once

#include <filesystem>

#include "grading/intake/download.h"
#include "grading/selection.h"

namespace labrun::grading {

bool is_host_state(const std::filesystem::path& folder);

// Each student's hand-in is the versions that count, of what is selected. Its time is when the
// last of those came. The host may be running. Throws Error if nobody has any.
Download read_host_state(const std::filesystem::path& folder, const Selection& selection,
                         const SourceStore& store);

}  // namespace labrun::grading
