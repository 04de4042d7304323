#include "compile/tokens.h"

#include <algorithm>
#include <string>

namespace labrun {
namespace {

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

bool is_name_part(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

std::size_t length_through(std::string_view text, std::string_view closer, std::size_t from) {
  const std::size_t found = text.find(closer, from);
  return found == std::string_view::npos ? text.size() : found + closer.size();
}

std::size_t line_comment_length(std::string_view text) {
  std::size_t end = text.find('\n');
  while (end != std::string_view::npos && text[end - 1] == '\\') {
    end = text.find('\n', end + 1);
  }
  return std::min(end, text.size());
}

// A literal that is never closed ends with its line.
std::size_t literal_length(std::string_view text) {
  std::size_t end = 1;
  while (end < text.size() && text[end] != text[0] && text[end] != '\n') {
    end += text[end] == '\\' ? 2U : 1U;
  }
  return end < text.size() && text[end] == text[0] ? end + 1 : std::min(end, text.size());
}

Token token_at_start(std::string_view text) {
  if (text.starts_with("//")) {
    return {TokenKind::comment, text.substr(0, line_comment_length(text))};
  }
  if (text.starts_with("/*")) {
    return {TokenKind::comment, text.substr(0, length_through(text, "*/", 2))};
  }
  if (text.starts_with("R\"")) {
    constexpr std::size_t longest_opener = 19;
    const std::size_t open = text.substr(0, longest_opener).find('(');
    if (open != std::string_view::npos) {
      const std::string closer = ')' + std::string(text.substr(2, open - 2)) + '"';
      return {TokenKind::literal, text.substr(0, length_through(text, closer, open))};
    }
  }
  if (text[0] == '"' || text[0] == '\'') {
    return {TokenKind::literal, text.substr(0, literal_length(text))};
  }
  if (!is_name_part(text[0])) {
    return {TokenKind::symbol, text.substr(0, 1)};
  }
  const bool number = is_digit(text[0]);
  std::size_t end = 1;
  while (end < text.size() &&
         (is_name_part(text[end]) || (number && (text[end] == '.' || text[end] == '\'')))) {
    ++end;
  }
  return {number ? TokenKind::number : TokenKind::name, text.substr(0, end)};
}

}  // namespace

std::vector<Token> tokenise(std::string_view text) {
  std::vector<Token> tokens;
  bool in_directive = false;
  std::size_t offset = 0;
  while (offset < text.size()) {
    const std::string_view rest = text.substr(offset);
    if (rest.starts_with("\\\n")) {
      offset += 2;
    } else if (std::string_view(" \t\n\v\f").find(rest[0]) != std::string_view::npos) {
      in_directive = in_directive && rest[0] != '\n';
      ++offset;
    } else {
      in_directive = in_directive || rest[0] == '#';
      Token& token = tokens.emplace_back(token_at_start(rest));
      token.offset = offset;
      token.in_directive = in_directive;
      offset = token.end();
    }
  }
  return tokens;
}

std::vector<Token> code_tokens(std::string_view text) {
  std::vector<Token> tokens = tokenise(text);
  std::erase_if(tokens, [](const Token& token) { return token.kind == TokenKind::comment; });
  return tokens;
}

bool is_among(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, text) != choices.end();
}

bool any_among(const std::vector<Token>& tokens, std::size_t first, std::size_t end,
               std::initializer_list<std::string_view> choices) {
  while (first < end && !is_among(tokens[first].text, choices)) {
    ++first;
  }
  return first < end;
}

std::string spelled(const std::vector<Token>& tokens, std::size_t first, std::size_t end) {
  std::string text;
  for (std::size_t i = first; i < end; ++i) {
    text += i > first && tokens[i].offset > tokens[i - 1].end() ? " " : "";
    text += tokens[i].text;
  }
  return text;
}

std::size_t closing_bracket(const std::vector<Token>& tokens, std::size_t open) {
  const std::string_view opener = tokens[open].text;
  const std::string_view closer = opener == "(" ? ")" : "}";
  int depth = 0;
  for (std::size_t i = open; i < tokens.size(); ++i) {
    if (tokens[i].in_directive != tokens[open].in_directive) {
      continue;
    }
    if (tokens[i].text == opener) {
      ++depth;
    } else if (tokens[i].text == closer && --depth == 0) {
      return i;
    }
  }
  return tokens.size();
}

}  // namespace labrun
