// Turns the bytes that editors, spreadsheets and archivers save into UTF-8, and reads UTF-8.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace labrun {

struct Utf8Character {
  char32_t code = 0;
  std::size_t bytes = 0;
};

// Empty unless `text` starts with a well-formed character.
std::optional<Utf8Character> first_utf8_character(std::string_view text);

// Valid UTF-8. A byte that is no part of a character is read in `code_page`, or else becomes '?'.
std::string as_utf8(std::string_view bytes, const char* code_page = "WINDOWS-1252");

// Windows' "Unicode" text, which is UTF-16 behind a byte-order mark, as UTF-8. Any other bytes, and
// damaged UTF-16, come back as they are.
std::string without_utf16(std::string_view saved);

// A file in any of these encodings, as UTF-8 without a byte-order mark.
std::string saved_as_utf8(std::string_view saved);

}  // namespace labrun
