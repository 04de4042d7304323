#include "practice/tunables.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/error.h"
#include "support/lines.h"

namespace labrun {
namespace {

constexpr std::string_view example = "constexpr int tile_size = 32;  // tune: 16, 32, 64";
constexpr std::string_view blanks = " \t";

// What follows `tune:` in the line's comment, if that is how the comment starts.
std::optional<std::string> listed_in(std::string_view comment) {
  const std::size_t colon = comment.find(':');
  if (colon == std::string_view::npos || lower_case(trimmed(comment.substr(0, colon))) != "tune") {
    return std::nullopt;
  }
  return lower_case(comment.substr(colon + 1));
}

// A leading zero would make the compiler read it as octal.
bool is_value(std::string_view word) {
  const std::string_view digits = word.substr(word.starts_with('-') ? 1 : 0);
  return word == "true" || word == "false" || word == "0" ||
         (is_digits(digits) && digits[0] != '0');
}

std::vector<std::string> choices_in(std::string list) {
  std::ranges::replace_if(
      list, [](char each) { return each == ',' || each == ';' || each == '\t'; }, ' ');
  std::vector<std::string> choices;
  for (const std::string& word : split(list, ' ')) {
    if (!is_value(word) || choices.size() > max_combinations) {
      throw Error(is_value(word) ? fmt::format("it lists over {} values", max_combinations)
                                 : fmt::format("'{}' is not a whole number, true or false", word));
    }
    if (std::ranges::count(choices, word) == 0) {
      choices.push_back(word);
    }
  }
  if (choices.empty()) {
    throw Error("`tune:` lists no values");
  }
  return choices;
}

struct Declaration {
  std::string_view name;
  std::string_view value;
};

Declaration declaration_in(std::string_view code) {
  constexpr std::string_view define = "#define";
  Declaration found;
  if (code.starts_with(define)) {
    code = trimmed(code.substr(define.size()));
    found.name = code.substr(0, code.find_first_of(blanks));
    found.value = trimmed(code.substr(found.name.size()));
  } else if (std::ranges::count(code, '=') == 1 && code.find(';') == code.size() - 1) {
    const std::size_t sign = code.find('=');
    const std::string_view left = trimmed(code.substr(0, sign));
    found.name = left.substr(left.find_last_of(blanks) + 1);
    found.value = trimmed(code.substr(sign + 1, code.size() - sign - 2));
  }
  if (found.name.empty() || found.value.empty()) {
    throw Error("`tune:` must follow one constant, declared on the same line");
  }
  return found;
}

void add_tunables(std::string_view text, const std::string& header, const std::string& shown_name,
                  std::vector<Tunable>& tunables) {
  int number = 0;
  for (const std::string_view line : lines_of(text)) {
    ++number;
    const std::size_t comment = line.find("//");
    const std::optional<std::string> list =
        comment == std::string_view::npos ? std::nullopt : listed_in(line.substr(comment + 2));
    if (!list) {
      continue;
    }
    try {
      const auto [name, value] = declaration_in(trimmed(line.substr(0, comment)));
      tunables.push_back({std::string(name),
                          {.line = number, .file = header},
                          static_cast<std::size_t>(value.data() - text.data()),
                          std::string(value),
                          choices_in(*list)});
    } catch (const Error& mistake) {
      throw Error("{}, line {}: {}. Write it like this:\n{}", shown_name, number, mistake.what(),
                  example);
    }
  }
}

}  // namespace

std::vector<Tunable> tunables_in(const Source& source) {
  const std::string name = source.path.filename().string();
  if (source.text.find('\0') != std::string::npos) {
    throw Error("{} is UTF-16, or not text at all. Save it as UTF-8.", name);
  }
  std::vector<Tunable> tunables;
  add_tunables(source.text, "", name, tunables);
  for (const Header& header : source.headers) {
    add_tunables(header.text, header.name, header.name, tunables);
  }
  if (tunables.empty()) {
    throw Error("{} declares nothing to tune. List the values to try after a constant:\n{}", name,
                example);
  }
  return tunables;
}

std::vector<std::vector<std::string>> combinations_of(const std::vector<Tunable>& tunables) {
  double count = 1;
  for (const Tunable& tunable : tunables) {
    count *= static_cast<double>(tunable.choices.size());
  }
  if (count > max_combinations) {
    throw Error(
        "The `tune:` lists make {:g} combinations, but the limit is {}. Shorten them, "
        "or tune a few constants at a time.",
        count, max_combinations);
  }
  std::vector<std::vector<std::string>> combinations(static_cast<std::size_t>(count));
  std::size_t stretch = combinations.size();
  for (const Tunable& tunable : tunables) {
    stretch /= tunable.choices.size();
    for (std::size_t index = 0; index < combinations.size(); ++index) {
      combinations[index].push_back(tunable.choices[index / stretch % tunable.choices.size()]);
    }
  }
  return combinations;
}

Source with_values(Source source, const std::vector<Tunable>& tunables,
                   const std::vector<std::string>& values) {
  // From the end, so that the offsets still to come stay true.
  for (std::size_t index = tunables.size(); index-- > 0;) {
    const Tunable& tunable = tunables[index];
    const auto header = std::ranges::find(source.headers, tunable.where.file, &Header::name);
    std::string& text = header == source.headers.end() ? source.text : header->text;
    text.replace(tunable.offset, tunable.written.size(), values[index]);
  }
  return source;
}

}  // namespace labrun
