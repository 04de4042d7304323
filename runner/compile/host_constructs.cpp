#include "compile/host_constructs.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

namespace labrun {
namespace {

// The next of `wanted` outside any bracket that opens from `token` on, or the end of the scope.
std::size_t next_outside_brackets(const OutlinedFile& file, std::size_t token,
                                  std::initializer_list<std::string_view> wanted) {
  for (int depth = 0; token < file.tokens.size(); ++token) {
    const std::string_view text = file.tokens[token].in_directive ? "" : file.text_at(token);
    if (depth == 0 && is_among(text, wanted)) {
      break;
    }
    depth += is_among(text, {"(", "[", "{"}) ? 1 : is_among(text, {")", "]", "}"}) ? -1 : 0;
    if (depth < 0) {
      break;
    }
  }
  return token;
}

std::optional<std::size_t> square_bracket_around(const OutlinedFile& file, std::size_t token) {
  const std::size_t start = file.statement_start(token);
  for (int closed = 0; token-- > start;) {
    closed += file.text_at(token) == "]" ? 1 : 0;
    if (file.text_at(token) == "[" && closed-- == 0) {
      return token;
    }
  }
  return std::nullopt;
}

bool is_declared_here(const OutlinedFile& file, std::size_t name) {
  const std::size_t start = file.statement_start(name);
  const bool follows_a_type = name > start && (file.tokens[name - 1].kind == TokenKind::name ||
                                               is_among(file.text_at(name - 1), {"*", ">", ","}));
  return file.tokens[name].kind == TokenKind::name && follows_a_type &&
         !any_among(file.tokens, start, name,
                    {"static", "extern", "__shared__", "return", "typedef"});
}

// The array has become a pointer, which `sizeof` and a range-based `for` would notice.
void rewrite_uses(const OutlinedFile& file, std::size_t name, std::size_t from, Edits& edits) {
  const std::string_view array = file.text_at(name);
  const std::size_t end = next_outside_brackets(file, from, {});
  for (std::size_t token = from; token < end; ++token) {
    if (file.text_at(token) != array) {
      continue;
    }
    const bool is_last = file.text_at(token + 1) == ")";
    if (is_last && file.text_at(token - 1) == "(" && file.text_at(token - 2) == "sizeof") {
      edits.replace(token - 2, token - 2, "::labrun_prelude::bytes_of");
    } else if (file.text_at(token - 1) == "sizeof" && file.text_at(token + 1) != "[") {
      edits.replace(token - 1, token, fmt::format("::labrun_prelude::bytes_of({})", array));
    } else if (is_last && file.text_at(token - 1) == ":" &&
               file.text_at(file.statement_start(token)) == "for") {
      edits.replace(token, token, fmt::format("::labrun_prelude::elements_of({})", array));
    }
  }
}

// `TYPE name VALUE;`, with a single name that is no array.
struct Variable {
  std::size_t first = 0;
  std::size_t name = 0;
  std::size_t semicolon = 0;
  std::string type;
};

std::optional<Variable> variable_named(const OutlinedFile& file, std::size_t name) {
  Variable variable{file.statement_start(name), name, next_outside_brackets(file, name, {";"})};
  int open_angles = 0;
  for (std::size_t token = variable.first; token < name; ++token) {
    const std::string_view text = file.text_at(token);
    open_angles += text == "<" ? 1 : text == ">" ? -1 : 0;
    if (open_angles == 0 && is_among(text, {",", "&", "(", "=", "template"})) {
      return std::nullopt;
    }
    if (!is_among(text, {"static", "inline"})) {
      const bool is_apart = token > 0 && file.tokens[token].offset > file.tokens[token - 1].end();
      variable.type += fmt::format("{}{}", is_apart ? " " : "", text);
    }
  }
  // After a comma of the outermost level, `a = 1, b = 2` has a name and `f<1, 2>()` may have none.
  const std::size_t comma = next_outside_brackets(file, name, {",", ";", "<"});
  if (variable.type.empty() || file.text_at(variable.semicolon) != ";" ||
      file.text_at(comma) == "," || file.text_at(name - 1) == ":" ||
      !is_among(file.text_at(name + 1), {"=", "(", "{", ";"})) {
    return std::nullopt;
  }
  return variable;
}

// Makes it `BEFORE TYPE(VALUE) AFTER`, for a `before` that ends in `new`.
void construct(const OutlinedFile& file, const Variable& variable, const std::string& before,
               const std::string& after, Edits& edits) {
  const std::string_view next = file.text_at(variable.name + 1);
  const bool needs_brackets =
      next == ";" || (next == "=" && file.text_at(variable.name + 2) != "{");
  edits.replace(variable.first, variable.name + (next == "=" ? 1 : 0),
                fmt::format("{} {}{}", before, variable.type, needs_brackets ? "(" : ""));
  edits.replace(variable.semicolon, variable.semicolon,
                fmt::format("{};{}", needs_brackets ? ")" : "", after));
}

}  // namespace

bool rewrite_variable_array(const OutlinedFile& file, std::size_t token, Edits& edits) {
  const std::optional<std::size_t> open = square_bracket_around(file, token);
  if (!open || *open == 0 || !is_declared_here(file, *open - 1)) {
    return false;
  }
  if (edits.replaces(*open)) {
    return true;
  }
  const std::size_t name = *open - 1;
  const std::size_t close = next_outside_brackets(file, *open + 1, {"]"});
  const std::size_t value = next_outside_brackets(file, close + 1, {"=", "{", ",", ";"});
  const std::size_t end = next_outside_brackets(file, value, {",", ";"});
  std::string inner_sizes;
  for (std::size_t inner = close + 1; inner < value; ++inner) {
    inner_sizes += file.text_at(inner);
  }
  for (std::size_t zero = value; zero < end; ++zero) {
    if (!is_among(file.text_at(zero),
                  {"=", "{", "}", "0", "0.0", "0.0f", "0.f", "nullptr", "NULL"})) {
      return false;
    }
  }
  if (end == file.tokens.size()) {
    return false;
  }
  edits.replace(
      name, *open,
      fmt::format("(*{}){} = ::labrun_prelude::NewArray((", file.text_at(name), inner_sizes));
  edits.replace(close, end - 1, "))");
  rewrite_uses(file, name, end, edits);
  return true;
}

bool rewrite_constant_write(const OutlinedFile& file, std::size_t name, Edits& edits) {
  const bool is_constant = std::ranges::any_of(file.declarations, [&](const Declaration& variable) {
    return is_marked(file.tokens, variable, "__constant__") &&
           !is_marked(file.tokens, variable, "const") &&
           std::ranges::any_of(variable.names, [&](std::size_t declared) {
             return file.text_at(declared) == file.text_at(name);
           });
  });
  if (is_constant) {
    edits.replace(name, name, fmt::format("::labrun_prelude::writable({})", file.text_at(name)));
  }
  return is_constant;
}

bool rewrite_static_local(const OutlinedFile& file, std::size_t name, Edits& edits) {
  const std::optional<Variable> variable = variable_named(file, name);
  if (variable) {
    construct(file, *variable,
              fmt::format("static void* labrun_made_{0}; auto& {0} = "
                          "::labrun_prelude::once(labrun_made_{0}, [&] {{ return new",
                          file.text_at(name)),
              " });", edits);
  }
  return variable.has_value();
}

bool rewrite_global(const OutlinedFile& file, std::size_t name, Edits& edits,
                    std::vector<ComputedGlobal>& globals) {
  std::optional<Variable> variable = variable_named(file, name);
  if (!variable) {
    return false;
  }
  if (variable->type.find("auto") != std::string::npos) {
    variable->type = fmt::format("decltype(::labrun_prelude::by_value({}))",
                                 spelled(file.tokens, name + 2, variable->semicolon));
  }
  const ComputedGlobal& global =
      globals.emplace_back(ComputedGlobal{fmt::format("{}{}", storage_prefix, file.text_at(name)),
                                          fmt::format("labrun_initialise_{}", globals.size())});
  construct(file, *variable,
            fmt::format("::labrun_prelude::Storage<{0}> {1}; constexpr {0}& {2} = {1}.value; "
                        "extern \"C\" void {3}() {{ new ((void*)&{1})",
                        variable->type, global.storage, file.text_at(name), global.initialiser),
            " }", edits);
  return true;
}

void initialise_in(const Declaration& solve, const std::vector<ComputedGlobal>& globals,
                   Edits& edits) {
  for (const ComputedGlobal& global : globals) {
    edits.insert_before(solve.first, fmt::format("extern \"C\" void {}(); ", global.initialiser));
    edits.insert_after(solve.body, fmt::format(" {}();", global.initialiser));
  }
}

}  // namespace labrun
