#include "compile/kernel_calls.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <span>

#include "compile/mangled_names.h"

namespace labrun {
namespace {

bool ends_a_statement(const Token& token) {
  return token.text == ";" || token.text == "{" || token.text == "}" || token.text == ")" ||
         token.text == "else";
}

// Whether the body could make `name` mean something else, or hide the call from the compiler.
bool leaves_doubt(std::span<const Token> body, std::string_view name) {
  const auto misleads = [&](const Token& token, const Token& next) {
    return (token.text == name && next.text == "=") ||
           (token.text == "#" && next.text.starts_with("if"));
  };
  return std::adjacent_find(body.begin(), body.end(), misleads) != body.end();
}

// The name before the <<< at `token`, past any template arguments.
std::size_t launched_name(const OutlinedFile& file, std::size_t token) {
  for (int open = 0; token-- > 0;) {
    const std::string_view text = file.text_at(token);
    open += text == ">" ? 1 : text == "<" ? -1 : 0;
    if (open == 0 && text != "<") {
      break;
    }
  }
  return token;
}

}  // namespace

std::optional<Finding> kernel_called_without_launch(const StudentFile& file) {
  const std::vector<Token> tokens = code_tokens(file.text);
  const std::vector<Declaration> functions = outline_of(tokens);
  std::map<std::string_view, bool> only_kernels;  // By name.
  for (const Declaration& function : functions) {
    only_kernels.try_emplace(tokens[function.name].text, true).first->second &=
        is_marked(tokens, function, "__global__");
  }
  for (const Declaration& function : functions) {
    const std::span body = std::span(tokens).subspan(function.body, function.last - function.body);
    for (std::size_t at = 1; at + 1 < body.size(); ++at) {
      const std::string_view name = body[at].text;
      if (body[at + 1].text == "(" && ends_a_statement(body[at - 1]) && only_kernels[name] &&
          !leaves_doubt(body, name)) {
        return Finding{FindingKind::compile_error,
                       fmt::format("{0} is a kernel, so it cannot be called like a function. "
                                   "Launch it: {0}<<<blocks, threads>>>(...).",
                                   name),
                       file.place_of(body[at].offset)};
      }
    }
  }
  return std::nullopt;
}

std::optional<Finding> launch_of_plain_function(const Outlines& outlines, const CodeGraph& graph) {
  std::map<std::string, bool, std::less<>> is_plain;  // By name.
  for (const auto& [mangled, symbol] : graph) {
    if (outlines.at(symbol.start.path) != nullptr) {
      is_plain.try_emplace(bare_name(mangled), true).first->second &=
          symbol.kind != CodeSymbol::Kind::kernel;
    }
  }
  for (const OutlinedFile& file : outlines.files) {
    for (std::size_t token = 0; token < file.tokens.size(); ++token) {
      if (file.file.text.compare(file.tokens[token].offset, 3, "<<<") != 0 ||
          file.tokens[token].in_directive) {
        continue;
      }
      const std::size_t name = launched_name(file, token);
      const auto found = is_plain.find(file.text_at(name));
      const Declaration* around = file.declaration_around(name);
      const auto is_local = [&] {
        const std::span before =
            std::span(file.tokens).subspan(around->first, name - around->first);
        return leaves_doubt(before, found->first);
      };
      if (found != is_plain.end() && found->second && around != nullptr &&
          file.text_at(around->name) != found->first && !is_local()) {
        return Finding{FindingKind::compile_error,
                       fmt::format("`{}` is launched here, but it is no kernel. Begin its "
                                   "definition with __global__ void.",
                                   found->first),
                       file.place_of(name)};
      }
    }
  }
  return std::nullopt;
}

}  // namespace labrun
