// Picks pieces out of the lines that NVRTC writes, in its log and in PTX.
#pragma once

#include <charconv>
#include <map>
#include <string_view>
#include <vector>

#include "support/lines.h"

namespace labrun::scanning {

inline bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// What follows the first `marker`; empty if there is none.
inline std::string_view after(std::string_view text, std::string_view marker) {
  const std::size_t found = text.find(marker);
  return found == std::string_view::npos ? std::string_view() : text.substr(found + marker.size());
}

inline std::string_view between(std::string_view text, std::string_view opener,
                                std::string_view closer) {
  const std::string_view rest = after(text, opener);
  return rest.substr(0, rest.find(closer));
}

// The number that starts the text, or 0.
inline int number_in(std::string_view text, int base = 10) {
  int number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number, base);
  return number;
}

inline std::vector<std::string_view> words_in(std::string_view text,
                                              std::string_view separators = " \n") {
  std::vector<std::string_view> words;
  for (std::size_t first = text.find_first_not_of(separators); first != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(separators, first);
    words.push_back(text.substr(first, end - first));
    first = text.find_first_not_of(separators, end);
  }
  return words;
}

// The paths that the .file directives of a PTX give, by number.
inline std::map<int, std::string_view> paths_in(const std::vector<std::string_view>& ptx) {
  std::map<int, std::string_view> paths;
  for (const std::string_view line : ptx) {
    if (trimmed(line).starts_with(".file")) {
      paths[number_in(trimmed(after(line, ".file")))] = between(line, "\"", "\"");
    }
  }
  return paths;
}

// The name on the first line of a .func or an .entry.
inline std::string_view function_on(std::string_view line) {
  const std::string_view name = line.substr(line.rfind(' ') + 1);
  return name.substr(0, name.find('('));
}

}  // namespace labrun::scanning
