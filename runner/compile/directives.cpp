#include "compile/directives.h"

#include <algorithm>

namespace labrun {
namespace {

bool ends_a_line(std::string_view blanks) {
  for (std::size_t at = 0; at < blanks.size(); ++at) {
    if (blanks[at] == '\n' && (at == 0 || blanks[at - 1] != '\\')) {
      return true;
    }
  }
  return false;
}

void add_token(Directive& directive, const Token& token, std::string_view text) {
  directive.end = token.end();
  if (token.kind == TokenKind::comment || !directive.operand.text.empty()) {
    return;
  }
  if (directive.word.empty()) {
    directive.word = token.text;
    return;
  }
  directive.operand = token;
  if (directive.word == "include" && (token.text == "<" || token.text.starts_with('"'))) {
    const std::string_view rest = text.substr(token.offset + 1);
    directive.header = rest.substr(0, rest.find_first_of("\">\n"));
  }
}

}  // namespace

std::vector<Directive> directives_in(std::string_view text) {
  std::vector<Directive> directives;
  std::size_t previous_end = 0;
  bool is_open = false;
  for (const Token& token : tokenise(text)) {
    is_open = is_open && !ends_a_line(text.substr(previous_end, token.offset - previous_end));
    previous_end = token.end();
    if (is_open) {
      add_token(directives.back(), token, text);
    } else if (token.text == "#") {
      directives.push_back({token.offset, token.end()});
      is_open = true;
    }
  }
  int line = 1;
  std::size_t counted = 0;
  const auto line_at = [&](std::size_t offset) {
    line += static_cast<int>(std::ranges::count(text.substr(counted, offset - counted), '\n'));
    counted = offset;
    return line;
  };
  for (Directive& directive : directives) {
    directive.line = line_at(directive.start);
    directive.last_line = line_at(directive.end);
  }
  return directives;
}

}  // namespace labrun
