// Picks pieces out of the lines that NVRTC writes, in its log and in PTX.
#pragma once

#include <algorithm>
#include <charconv>
#include <string_view>
#include <vector>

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

inline std::string_view unindented(std::string_view line) {
  return line.substr(std::min(line.find_first_not_of(" \t"), line.size()));
}

// The number that starts the text, or 0.
inline int number_in(std::string_view text, int base = 10) {
  int number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number, base);
  return number;
}

inline std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text = after(text, "\n");
  }
  return lines;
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

}  // namespace labrun::scanning
