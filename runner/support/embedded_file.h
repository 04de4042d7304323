// A file that the build has put inside the binary (see labrun_embed in cmake/Layers.cmake).
#pragma once

#include <algorithm>
#include <span>
#include <string_view>

namespace labrun {

// Both views are followed by a zero byte, so their data() are C strings.
struct EmbeddedFile {
  std::string_view name;
  std::string_view text;
};

// The file must be among them.
inline std::string_view text_of(std::span<const EmbeddedFile> files, std::string_view name) {
  return std::ranges::find(files, name, &EmbeddedFile::name)->text;
}

}  // namespace labrun
