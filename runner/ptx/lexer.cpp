#include "ptx/lexer.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "support/error.h"

namespace labrun::ptx {
namespace {

bool is_word_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
         c == '$' || c == '%' || c == '.';
}

}  // namespace

Lexer::Lexer(std::string_view text) : text_(text) {
  advance();
}

void Lexer::skip_blanks() {
  const auto skip_through = [this](std::string_view end) {
    position_ = std::min(text_.find(end, position_ + 2), text_.size() - end.size()) + end.size();
  };
  while (position_ < text_.size()) {
    const std::string_view rest = text_.substr(position_);
    if (static_cast<unsigned char>(rest[0]) <= ' ') {
      ++position_;
    } else if (rest.starts_with("//")) {
      skip_through("\n");
    } else if (rest.starts_with("/*")) {
      skip_through("*/");
    } else {
      return;
    }
  }
}

void Lexer::advance() {
  skip_blanks();
  const std::string_view rest = text_.substr(position_);
  std::size_t length = std::min<std::size_t>(1, rest.size());
  if (rest.starts_with('"')) {
    while (length < rest.size() && rest[length] != '"') {
      length += rest[length] == '\\' ? 2U : 1U;
    }
    length = std::min(length + 1, rest.size());
  } else if (length == 1 && is_word_character(rest[0])) {
    // Inline assembly may run directives together, as in ".reg.b16".
    const bool is_directive = rest[0] == '.';
    while (length < rest.size() && !(is_directive && rest[length] == '.')) {
      if (is_word_character(rest[length])) {
        ++length;
      } else if (rest.substr(length).starts_with("::")) {
        length += 2;
      } else {
        break;
      }
    }
  }
  token_ = rest.substr(0, length);
  position_ += length;
}

std::string_view Lexer::take() {
  if (token_.empty()) {
    fail("more text");
  }
  const std::string_view token = token_;
  advance();
  return token;
}

bool Lexer::accept(std::string_view token) {
  if (token_ != token) {
    return false;
  }
  advance();
  return true;
}

void Lexer::expect(std::string_view token) {
  if (!accept(token)) {
    fail(fmt::format("'{}'", token));
  }
}

std::string_view Lexer::take_word() {
  if (token_.empty() || !is_word_character(token_[0])) {
    fail("a name");
  }
  return take();
}

std::uint64_t Lexer::take_integer() {
  std::string_view digits = token_;
  if (digits.ends_with('U')) {
    digits.remove_suffix(1);
  }
  int base = 10;
  if (digits.size() > 1 && digits[0] == '0') {
    const int marker = digits[1] | ('a' - 'A');
    base = marker == 'x' ? 16 : marker == 'b' ? 2 : 8;
    digits.remove_prefix(base == 8 ? 1 : 2);
  }
  std::uint64_t value = 0;
  const char* const end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, value, base);
  if (error != std::errc{} || stop != end) {
    fail("a whole number");
  }
  advance();
  return value;
}

std::uint32_t Lexer::take_count() {
  const std::uint64_t value = take_integer();
  if (value >= std::uint64_t{1} << 31) {
    fail("a smaller number");
  }
  return static_cast<std::uint32_t>(value);
}

void Lexer::skip_past(std::string_view token) {
  while (take() != token) {
  }
}

void Lexer::fail(std::string_view expected) const {
  const auto line = 1 + std::ranges::count(text_.substr(0, position_), '\n');
  throw Unsupported(
      fmt::format("The simulator cannot read line {} of the PTX: it expected {} at '{}'.", line,
                  expected, token_.substr(0, 40)));
}

}  // namespace labrun::ptx
