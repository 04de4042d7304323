#include "grading/grades/free_text.h"

#include <algorithm>
#include <array>

#include "support/lines.h"

namespace labrun::grading {
namespace {

constexpr auto nowhere = std::string_view::npos;
constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz_";

// Whether "key: " comes next.
bool starts_a_key(std::string_view text) {
  text = trimmed(text);
  const std::size_t end = text.find_first_not_of(letters);
  return end != 0 && end != nowhere && text.substr(end).starts_with(": ");
}

// Between braces, a value ends at the next key or at the closing brace.
std::size_t end_between_braces(std::string_view value) {
  int open = 0;  // Braces of the text's own.
  for (std::size_t at = 0; at < value.size(); ++at) {
    const std::string_view rest = trimmed(value.substr(at + 1));
    open += value[at] == '{' ? 1 : value[at] == '}' ? -1 : 0;
    if (open < 0 || (value[at] == ',' && (starts_a_key(rest) || rest == "}"))) {
      return at;
    }
  }
  return nowhere;
}

// On a line of its own, only ": " would be a mistake. A # starts a comment there, as anywhere.
std::size_t end_on_its_line(std::string_view value) {
  const std::size_t end = std::min(value.find(" #"), value.size());
  return value.substr(0, end).find(": ") == nowhere ? nowhere : end;
}

bool ends_in_a_text_key(std::string_view done) {
  static constexpr std::array keys{"reason: ", "student: ", "partner: ", "file: ", "mark: "};
  return std::ranges::any_of(keys, [&](const char* key) { return done.ends_with(key); });
}

// `depth` is the number of braces that are open, before the line and after it.
std::string quoted_line(std::string_view line, int& depth) {
  std::string done;
  while (!line.empty() && !(line[0] == '#' && (done.empty() || done.back() == ' '))) {
    std::size_t taken = 1;
    if (ends_in_a_text_key(done)) {
      line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
      std::size_t end = depth > 0 ? end_between_braces(line) : end_on_its_line(line);
      end = line.find_first_of("\"'|>&*#") == 0 ? nowhere : end;
      if (end != nowhere && end > 0) {
        done += "'" + replaced(trimmed(line.substr(0, end)), "'", "''") + "'";
        line.remove_prefix(end);
        continue;
      }
      if (line.empty() || depth == 0) {
        break;
      }
    }
    if (line[0] == '"' || (line[0] == '\'' && done.find_last_of(" '") + 1 == done.size())) {
      taken = std::min(line.find(line[0], 1), line.size() - 1) + 1;
    }
    depth = std::max(0, depth + (line[0] == '{' ? 1 : 0) - (line[0] == '}' ? 1 : 0));
    done += line.substr(0, taken);
    line.remove_prefix(taken);
  }
  return done.append(line);
}

}  // namespace

std::string with_free_text_quoted(std::string_view yaml) {
  std::string text;
  int depth = 0;
  for (const std::string_view line : lines_of(yaml)) {
    text += quoted_line(replaced(line, "\u00a0", " "), depth) + "\n";
  }
  return text;
}

}  // namespace labrun::grading
