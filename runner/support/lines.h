// The lines of a text file, however it was saved, and the tidying of what is on them.
#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace labrun {

// Lines end at LF, CRLF or CR, and a byte-order mark is dropped, as the compiler counts them.
std::vector<std::string_view> lines_of(std::string_view text);

// Without the spaces and tabs at its ends.
std::string_view trimmed(std::string_view text);

std::string lower_case(std::string_view text);
std::string replaced(std::string_view text, std::string_view before, std::string_view after);

// The pieces between separators, less the empty ones.
std::vector<std::string> split(std::string_view text, char separator);

bool is_digits(std::string_view text);

// Empty unless the whole text is a number that fits the type.
template <class Number>
std::optional<Number> number_from(std::string_view text) {
  Number number = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  return failure == std::errc() && end == text.data() + text.size() ? std::optional(number)
                                                                    : std::nullopt;
}

}  // namespace labrun
