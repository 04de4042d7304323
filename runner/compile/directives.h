// Finds a file's preprocessor directives.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "compile/tokens.h"

namespace labrun {

struct Directive {
  std::size_t start = 0;  // The offset of the #.
  std::size_t end = 0;    // Of its last token or comment.
  int line = 0;
  int last_line = 0;
  std::string_view word;    // "include", "ifdef" and so on.
  Token operand;            // The token after the word, if there is one.
  std::string_view header;  // What an #include names, without its brackets or quotes.

  bool opens_group() const { return word.starts_with("if"); }
  bool starts_branch() const { return opens_group() || word.starts_with("el"); }
  bool closes_group() const { return word == "endif"; }
};

std::vector<Directive> directives_in(std::string_view text);

}  // namespace labrun
