// Turns a file's bytes, as an editor saved them, into clean text, and finds places in that text.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "model/finding.h"

namespace labrun {

// One of the student's files as NVRTC gets it. Every character keeps its line and column.
struct StudentFile {
  std::string name;  // Empty for the checked file, as in SourceLine.
  std::string text;

  SourceLine place_of(std::size_t offset) const;

  // The offset of a line's byte. Lines count from 1; what lies past an end gives that end.
  std::size_t offset_of(int line, std::size_t byte = 0) const;
};

// Turns all but the line ends into spaces.
void blank(std::string& text, std::size_t first, std::size_t end);

// Without a byte-order mark, and with every line ending in LF.
std::string with_plain_lines(std::string_view saved);

// Says why these bytes are no source text at all, if they are not.
std::optional<std::string> encoding_fault(std::string_view saved);

// The first character on this line that came from a web page or a word processor.
std::optional<Finding> pasted_character(const StudentFile& file, int line);

}  // namespace labrun
