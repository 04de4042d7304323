// Splits C++ text into tokens, without preprocessing it.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace labrun {

// A symbol is one byte, so "::" is two of them. So is any byte past ASCII.
enum class TokenKind { name, number, literal, symbol, comment };

struct Token {
  TokenKind kind = TokenKind::symbol;
  std::string_view text;  // A view of the text that was split.
  std::size_t offset = 0;
  bool in_directive = false;

  std::size_t end() const { return offset + text.size(); }
};

// Accepts any bytes. Lines must end in LF.
std::vector<Token> tokenise(std::string_view text);

// The same, without the comments.
std::vector<Token> code_tokens(std::string_view text);

bool is_among(std::string_view text, std::initializer_list<std::string_view> choices);

// Whether any token from `first` up to `end` is one of these.
bool any_among(const std::vector<Token>& tokens, std::size_t first, std::size_t end,
               std::initializer_list<std::string_view> choices);

// The tokens from `first` up to `end` on one line, with a space wherever two stand apart.
std::string spelled(const std::vector<Token>& tokens, std::size_t first, std::size_t end);

// The index of the bracket that closes the one at `open`, or the number of tokens if none does.
std::size_t closing_bracket(const std::vector<Token>& tokens, std::size_t open);

}  // namespace labrun
