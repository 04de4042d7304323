// Text as a terminal needs it: harmless, measured in characters, and wrapped.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace labrun {

// Shows control characters and invalid UTF-8 as "\x1b", and a tab as a space. Line feeds stay.
std::string printable(std::string_view text);

// These take valid UTF-8, and count one column for each character.
std::size_t width_of(std::string_view text);
std::string_view first_characters(std::string_view text, std::size_t count);
std::string padded(std::string_view text, std::size_t width);
std::string clipped(std::string_view text, std::size_t width);

std::vector<std::size_t> column_widths(const std::vector<std::vector<std::string>>& rows);

// Breaks at spaces and at line feeds, and inside `code` only if that does not fit on a line. A word
// that is too long keeps a line to itself.
std::vector<std::string> wrapped(std::string_view text, std::size_t width);

std::string repeated(std::string_view text, std::size_t count);

// A bar that is `fraction` full, to an eighth of a column.
std::string bar(double fraction, std::size_t width);

}  // namespace labrun
