// Finds a file's declarations from its tokens alone. Macros can mislead it, so whether a file
// compiles is for NVRTC to say.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "compile/tokens.h"

namespace labrun {

// `T name(1, 2);` looks like a prototype, and counts as a function. So `other` has the rest of the
// variables, and typedefs, enums and the like.
enum class DeclarationKind { function, type, other };

// Each number is the index of a token.
struct Declaration {
  DeclarationKind kind = DeclarationKind::other;
  std::size_t first = 0;
  std::size_t name = 0;            // Of a function.
  std::size_t initialisers = 0;    // The colon of a constructor that has any.
  std::size_t body = 0;            // The opening brace of a function or class, or else `last`.
  std::size_t last = 0;            // The closing brace of a function, or else the semicolon.
  std::vector<std::size_t> names;  // All that it may declare.
  bool is_member = false;          // It stands inside a class.

  bool is_definition() const { return kind == DeclarationKind::function && last != body; }
};

// Those outside any function, with a class ahead of its members. Stops at a bracket that is never
// closed.
std::vector<Declaration> declarations_in(const std::vector<Token>& tokens);

// Only the functions outside classes, and no operators.
std::vector<Declaration> outline_of(const std::vector<Token>& tokens);

// Whether `word` stands before the function's name, as `static` or `__global__` do. For anything
// else, whether it stands before the body.
bool is_marked(const std::vector<Token>& tokens, const Declaration& declaration,
               std::string_view word);

}  // namespace labrun
