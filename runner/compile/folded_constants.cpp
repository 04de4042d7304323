#include "compile/folded_constants.h"

#include <algorithm>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "compile/outline.h"
#include "compile/tokens.h"
#include "support/lists.h"

namespace labrun {
namespace {

using Names = std::set<std::string_view>;
using TokensByFile = std::vector<std::vector<Token>>;

// float and double, and the names that a typedef, a `using` or a #define gives them.
Names real_types_in(const TokensByFile& files) {
  Names types{"float", "double"};
  for (std::size_t file = files.size(); file-- > 0;) {  // Headers first.
    const std::vector<Token>& tokens = files[file];
    for (std::size_t i = 0; i + 3 < tokens.size(); ++i) {
      const std::string_view word = tokens[i].text;
      const std::size_t type = i + (word == "typedef" ? 1 : word == "define" ? 2 : 3);
      if (is_among(word, {"typedef", "define", "using"}) && types.contains(tokens[type].text) &&
          !any_among(tokens, type + 1, std::min(type + 2, tokens.size()), {"*", "&", "("})) {
        types.emplace(tokens[i + (word == "typedef" ? 2 : 1)].text);
      }
    }
  }
  return types;
}

// By these, the prototype `const dim3 shape(Size);` is told from the variable that it looks like.
Names functions_defined_in(const TokensByFile& files) {
  Names names;
  for (const std::vector<Token>& tokens : files) {
    for (const Declaration& function : outline_of(tokens)) {
      if (function.is_definition()) {
        names.emplace(tokens[function.name].text);
      }
    }
  }
  return names;
}

// The real types themselves, as in `float(1)`, and the functions that return one.
Names calls_that_give_reals(const std::vector<Token>& tokens, const Names& real_types) {
  Names names = real_types;
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    if (tokens[i + 2].text == "(" && real_types.contains(tokens[i].text)) {
      names.insert(tokens[i + 1].text);
    }
  }
  return names;
}

// It calls and constructs nothing else, so `auto` does not stand for a class.
bool is_plain_value(std::span<const Token> value, const Names& real_calls) {
  return std::ranges::adjacent_find(value, [&](const Token& token, const Token& next) {
           return (next.text == "{" || (token.kind == TokenKind::name && next.text == "(")) &&
                  !real_calls.contains(token.text);
         }) == value.end();
}

// The tokens of `const TYPE NAME`, whose `const` may stand after the type, and on either side of
// a `static` or an `inline`.
struct Constant {
  std::size_t keyword = 0;
  std::size_t type = 0;
  std::size_t name = 0;
};

std::optional<Constant> constant_in(const std::vector<Token>& tokens, const Declaration& variable) {
  std::optional<std::size_t> keyword;
  std::vector<std::size_t> others;
  std::size_t end = variable.first;
  for (; end < variable.last && tokens[end].kind == TokenKind::name; ++end) {
    if (tokens[end].text == "const") {
      keyword = end;
    } else if (!is_among(tokens[end].text, {"static", "inline"})) {
      others.push_back(end);
    }
  }
  if (variable.is_member || !keyword || others.size() != 2 || end + 1 >= variable.last ||
      !is_among(tokens[end].text, {"=", "{", "("})) {
    return std::nullopt;
  }
  return Constant{*keyword, others[0], others[1]};
}

// Those from this keyword to the end of each statement that has it.
Names names_after(std::string_view keyword, const std::vector<Token>& tokens) {
  Names names;
  bool is_inside = false;
  for (const Token& token : tokens) {
    is_inside = token.text == keyword || (is_inside && !is_among(token.text, {";", "{"}));
    names.insert(is_inside ? token.text : "");
  }
  return names;
}

// nvcc's host compiler takes no such constant in a constexpr variable, so one that is used there
// stays as it is. A static_assert cannot take a `const dim3` either.
void fold_in(std::string& text, const std::vector<Token>& tokens, const Names& real_types,
             const Names& functions) {
  const Names in_constexpr = names_after("constexpr", tokens);
  const Names in_assertion = names_after("static_assert", tokens);
  const Names real_calls = calls_that_give_reals(tokens, real_types);
  for (const Declaration& variable : declarations_in(tokens)) {
    const std::optional<Constant> constant = constant_in(tokens, variable);
    if (!constant || in_constexpr.contains(tokens[constant->name].text)) {
      continue;
    }
    const std::string_view type = tokens[constant->type].text;
    const std::span<const Token> value(&tokens[constant->name + 1], &tokens[variable.last]);
    const bool is_function =
        value[0].text == "(" && functions.contains(tokens[constant->name].text);
    const bool is_real =
        real_types.contains(type) || (type == "auto" && is_plain_value(value, real_calls));
    const bool is_dim3 = (type == "dim3" || (type == "auto" && value[1].text == "dim3")) &&
                         !in_assertion.contains(tokens[constant->name].text);
    if (!is_function && (is_real || is_dim3)) {
      text.replace(tokens[constant->keyword].offset, folded_const.size(), folded_const);
    }
  }
}

}  // namespace

std::vector<StudentFile> with_constants_folded(const std::vector<StudentFile>& files) {
  const TokensByFile tokens =
      mapped(files, [](const StudentFile& file) { return code_tokens(file.text); });
  const Names real_types = real_types_in(tokens);
  const Names functions = functions_defined_in(tokens);
  std::vector<StudentFile> folded = files;
  for (std::size_t file = 0; file < files.size(); ++file) {
    fold_in(folded[file].text, tokens[file], real_types, functions);
  }
  return folded;
}

}  // namespace labrun
