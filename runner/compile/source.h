// A student's file, with the headers of their own that it includes.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "model/result.h"

namespace labrun {

// The most that a file and its headers may hold together.
inline constexpr std::size_t max_source_bytes = std::size_t{1} << 20;
inline constexpr std::size_t max_source_headers = 64;

struct Header {
  std::string name;  // As #include spells it: "tile.cuh".
  std::string text;
};

struct Source {
  std::filesystem::path path;
  std::string text;  // The file's bytes as they were saved.
  std::vector<Header> headers;
};

// A .h, .cuh or .hpp file with no folder before it.
bool names_a_header(const std::filesystem::path& name);

// Reads a file, and the .h, .cuh and .hpp files beside it that it or they name. A header that is a
// symbolic link is left out. Stops reading just past the limits, which `compile` then reports.
// Throws Error if the file cannot be read.
Source read_source(const std::filesystem::path& path);

// In the form that Results and the history use.
SourceTexts texts_of(const Source& source);

}  // namespace labrun
