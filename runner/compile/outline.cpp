#include "compile/outline.h"

#include <algorithm>

namespace labrun {
namespace {

// Deeper classes are passed over, so that a hostile file cannot exhaust the stack.
constexpr int deepest_class = 32;

bool can_name_a_function(const Token& token) {
  return token.kind == TokenKind::name && !token.text.starts_with("__attr") &&
         !is_among(token.text, {"noexcept", "throw", "decltype", "alignas", "__align__",
                                "__launch_bounds__", "__cluster_dims__", "__maxnreg__",
                                "__declspec", "static_assert", "asm", "__asm__"});
}

// Reads the declarations of one scope, one token at a time.
class ScopeReader {
 public:
  ScopeReader(const std::vector<Token>& tokens, std::vector<Declaration>& found, int class_depth)
      : tokens_(tokens), found_(found), class_depth_(class_depth) {}

  void read(std::size_t first, std::size_t end) {
    begin(first);
    for (std::size_t i = first; i < end; ++i) {
      if (!tokens_[i].in_directive) {
        i = take(i);
      } else if (seen_.declaration.first == i) {
        ++seen_.declaration.first;
      }
    }
  }

 private:
  struct Seen {
    Declaration declaration;
    int open_angles = 0;
    std::size_t before_angles = 0;
    bool has_value = false;  // An = has come.
    bool names_a_class = false;
    bool is_enum = false;
    bool opens_scope = false;
    bool past_parameters = false;  // So no later bracket can name the function.
    std::vector<Declaration> members;
  };

  void begin(std::size_t first) {
    seen_ = {.declaration = {.first = first, .is_member = class_depth_ > 0}};
  }

  std::string_view text_at(std::size_t i) const {
    return i < tokens_.size() ? tokens_[i].text : "";
  }
  bool is_function() const { return seen_.declaration.kind == DeclarationKind::function; }
  bool is_outermost() const { return seen_.open_angles == 0 && !seen_.has_value; }

  // Returns the last token that it has dealt with.
  std::size_t take(std::size_t i) {
    const std::string_view text = tokens_[i].text;
    if (tokens_[i].kind == TokenKind::name) {
      return take_name(i);
    }
    if (text == "(") {
      note_parameters(i);
      return closing_bracket(tokens_, i);
    }
    if (text == "{") {
      return take_braces(i);
    }
    if (text == ";") {
      finish(i);
    } else if (text == "}") {
      begin(i + 1);
    } else if (text == "<" && !seen_.has_value) {
      seen_.before_angles = seen_.open_angles++ == 0 ? i - 1 : seen_.before_angles;
    } else if (text == ">" && seen_.open_angles > 0) {
      --seen_.open_angles;
    } else if (text == ">" && is_function()) {
      seen_.past_parameters = true;
    } else if (text == "=" && seen_.open_angles == 0) {
      seen_.has_value = true;
    } else if (text == ":" && text_at(i - 1) != ":" && text_at(i + 1) != ":") {
      take_colon(i);
    }
    return i;
  }

  std::size_t take_name(std::size_t i) {
    const std::string_view text = tokens_[i].text;
    if (text == "operator" && is_outermost()) {
      name_function(i);
      seen_.past_parameters = true;
      i += text_at(i + 1) == "(" ? 2U : 0U;
      while (i + 1 < tokens_.size() && !is_among(text_at(i + 1), {"(", ";"})) {
        ++i;
      }
    } else if (text == "namespace") {
      seen_.opens_scope = true;
    } else if (is_among(text, {"struct", "class", "union", "enum"}) && is_outermost()) {
      seen_.names_a_class = true;
      seen_.is_enum = seen_.is_enum || text == "enum";
      if (i + 1 < tokens_.size()) {
        seen_.declaration.names.push_back(i + 1);
      }
    } else if (seen_.open_angles == 0 && !is_function() &&
               is_among(text_at(i + 1), {"=", ",", ";", "[", "{"}) &&
               (!seen_.has_value || is_among(text_at(i - 1), {",", "*"}))) {
      seen_.declaration.names.push_back(i);
    }
    return i;
  }

  void name_function(std::size_t name) {
    seen_.declaration.kind = DeclarationKind::function;
    seen_.declaration.name = name;
    seen_.declaration.names = {name};
  }

  // The last name before a bracket counts, since a macro's call may come first.
  void note_parameters(std::size_t open) {
    if (open == 0 || !is_outermost() || seen_.past_parameters) {
      return;
    }
    const std::size_t name = text_at(open - 1) == ">" ? seen_.before_angles : open - 1;
    if (text_at(open + 1) == "*" && open + 2 < tokens_.size()) {
      seen_.declaration.names.push_back(open + 2);
    } else if (name < tokens_.size() && can_name_a_function(tokens_[name])) {
      name_function(name);
    }
  }

  void take_colon(std::size_t i) {
    if (is_among(text_at(i - 1), {"public", "protected", "private"})) {
      begin(i + 1);
    } else if (is_function() && is_outermost() && !seen_.names_a_class) {
      seen_.declaration.initialisers = i;
      seen_.past_parameters = true;
    }
  }

  std::size_t take_braces(std::size_t open) {
    if (seen_.opens_scope || text_at(open - 1) == "\"C\"") {
      begin(open + 1);
      return open;
    }
    const std::size_t close = closing_bracket(tokens_, open);
    if (close == tokens_.size() || seen_.has_value) {
      return close;
    }
    Declaration& declaration = seen_.declaration;
    const bool follows_a_name =
        open > 0 && (tokens_[open - 1].kind == TokenKind::name || text_at(open - 1) == ">");
    const bool is_class =
        seen_.names_a_class && (!is_function() || starts_class_after(declaration.name, open));
    if (is_class) {
      declaration.kind = seen_.is_enum ? DeclarationKind::other : DeclarationKind::type;
      declaration.body = open;
      seen_.names_a_class = false;
      seen_.past_parameters = true;
      if (!seen_.is_enum && class_depth_ < deepest_class) {
        ScopeReader(tokens_, seen_.members, class_depth_ + 1).read(open + 1, close);
      }
    } else if (is_function() && !(declaration.initialisers != 0 && follows_a_name &&
                                  !tokens_[open - 1].in_directive)) {
      declaration.body = open;
      finish(close);
    }
    return close;
  }

  // In `struct ALIGNED(16) Tile {`, what looked like a function is a macro.
  bool starts_class_after(std::size_t name, std::size_t open) const {
    return is_among(text_at(name - 1), {"struct", "class", "union"}) ||
           std::ranges::any_of(seen_.declaration.names,
                               [&](std::size_t other) { return other > name && other < open; });
  }

  void finish(std::size_t last) {
    Declaration& declaration = seen_.declaration;
    declaration.last = last;
    declaration.body = declaration.body == 0 ? last : declaration.body;
    if (declaration.first < last) {
      found_.push_back(std::move(declaration));
      std::ranges::move(seen_.members, std::back_inserter(found_));
    }
    begin(last + 1);
  }

  const std::vector<Token>& tokens_;
  std::vector<Declaration>& found_;
  int class_depth_;
  Seen seen_;
};

}  // namespace

std::vector<Declaration> declarations_in(const std::vector<Token>& tokens) {
  std::vector<Declaration> declarations;
  ScopeReader(tokens, declarations, 0).read(0, tokens.size());
  return declarations;
}

std::vector<Declaration> outline_of(const std::vector<Token>& tokens) {
  std::vector<Declaration> functions = declarations_in(tokens);
  std::erase_if(functions, [&](const Declaration& declaration) {
    return declaration.kind != DeclarationKind::function || declaration.is_member ||
           declaration.name == 0 || tokens[declaration.name].text == "operator";
  });
  return functions;
}

bool is_marked(const std::vector<Token>& tokens, const Declaration& declaration,
               std::string_view word) {
  const std::size_t end =
      declaration.kind == DeclarationKind::function ? declaration.name : declaration.body;
  return any_among(tokens, declaration.first, end, {word});
}

}  // namespace labrun
