#include "project/phrases.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/error.h"
#include "support/lines.h"

namespace labrun {

Words split_at_commas(std::string_view text) {
  Words words(1);
  int depth = 0;
  for (const char character : text) {
    depth += (character == '(' ? 1 : 0) - (character == ')' ? 1 : 0);
    if (character == ',' && depth == 0) {
      words.emplace_back();
    } else if (character != '[' && character != ']') {
      words.back() += character;
    }
  }
  for (std::string& word : words) {
    word = std::string(trimmed(word));
  }
  return words;
}

std::string joined(const Words& words, std::string_view between) {
  std::string text;
  for (const std::string& word : words) {
    text.append(&word == &words.front() ? "" : between).append(word);
  }
  return text;
}

Assignment assignment_in(std::string_view text, std::string_view example) {
  if (std::ranges::count(text, '=') != 1) {
    throw Error(fmt::format("write it like {}", example));
  }
  const std::size_t equals = text.find('=');
  return {split_at_commas(text.substr(0, equals)), split_at_commas(text.substr(equals + 1))};
}

}  // namespace labrun
