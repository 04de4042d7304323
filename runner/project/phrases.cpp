#include "project/phrases.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>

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

std::set<std::string> names_in(const std::string& formula) {
  std::set<std::string> names;
  for (std::size_t first = 0, end = 0; first < formula.size(); first = end + 1) {
    end = std::min(formula.find_first_of("+-*/^(), \t", first), formula.size());
    const bool is_call = trimmed(std::string_view(formula).substr(end)).starts_with('(');
    if (!is_call &&
        (std::isalpha(static_cast<unsigned char>(formula[first])) != 0 || formula[first] == '_')) {
      names.insert(formula.substr(first, end - first));
    }
  }
  return names;
}

double two_digits(double value) {
  return std::strtod(fmt::format("{:.1e}", value).c_str(), nullptr);
}

Assignment assignment_in(std::string_view text, std::string_view example) {
  if (std::ranges::count(text, '=') != 1) {
    throw Error("write it like {}", example);
  }
  const std::size_t equals = text.find('=');
  return {split_at_commas(text.substr(0, equals)), split_at_commas(text.substr(equals + 1))};
}

}  // namespace labrun
