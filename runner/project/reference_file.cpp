#include "project/reference_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "compile/outline.h"
#include "compile/source_text.h"
#include "course/members.h"
#include "project/phrases.h"
#include "support/error.h"
#include "support/wording.h"

namespace labrun {
namespace {

struct HostFunction {
  std::string name;
  Words parameters;
};

std::vector<HostFunction> host_functions_in(const std::string& text) {
  const std::vector<Token> tokens = code_tokens(text);
  std::vector<HostFunction> functions;
  for (const Declaration& function : outline_of(tokens)) {
    if (!function.is_definition() || is_marked(tokens, function, "__global__") ||
        (is_marked(tokens, function, "__device__") && !is_marked(tokens, function, "__host__"))) {
      continue;
    }
    Words parameters(1);
    const std::size_t close = closing_bracket(tokens, function.name + 1);
    for (std::size_t index = function.name + 2; index < close; ++index) {
      if (tokens[index].text == ",") {
        parameters.emplace_back();
      } else if (tokens[index].kind == TokenKind::name) {
        parameters.back() = tokens[index].text;
      }
    }
    functions.push_back({std::string(tokens[function.name].text), parameters});
  }
  return functions;
}

std::string without_solve(const std::string& text) {
  std::string renamed = text;
  for (const Token& token : code_tokens(text)) {
    if (token.text == "solve") {
      renamed.insert(token.end() + renamed.size() - text.size(), "_on_gpu");
    }
  }
  return renamed;
}

// Parameters with other names go by their order, unless a name shows that the order differs.
bool takes_in_order(const Words& own, const Words& wanted) {
  return std::ranges::equal(own, wanted, [&](const std::string& name, const std::string& other) {
    return name == other || std::ranges::count(wanted, name) == 0;
  });
}

}  // namespace

Source as_reference(Source file, const Source& baseline, const Problem& problem) {
  for (const Header& header : file.headers) {
    const auto other = std::ranges::find(baseline.headers, header.name, &Header::name);
    if (other != baseline.headers.end() && other->text != header.text) {
      throw Error("{} and {} include two different files named {}. Rename one of them.",
                  file.path.string(), baseline.path.string(), header.name);
    }
  }
  const bool is_baseline = file.text == baseline.text;
  const std::string text = with_plain_lines(file.text);
  std::vector<HostFunction> functions = host_functions_in(text);
  const auto has = [&](const char* name) {
    return std::ranges::count(functions, name, &HostFunction::name) != 0;
  };
  if (has("prepare") && !is_baseline) {
    throw Error("move `prepare` from {} to {}, which is where labrun looks for it.",
                file.path.string(), baseline.path.string());
  }
  if ((has("solve") && !is_baseline) || encoding_fault(file.text)) {
    return file;
  }

  const Words wanted = parameter_names(problem);
  std::erase_if(functions, [](const HostFunction& function) {
    return is_among(function.name, {"solve", "prepare", "main"});
  });
  const auto has_the_names = [&](const HostFunction& function) {
    return std::ranges::is_permutation(function.parameters, wanted);
  };
  const bool by_name = std::ranges::any_of(functions, has_the_names);
  std::erase_if(functions, [&](const HostFunction& function) {
    return by_name ? !has_the_names(function) : !takes_in_order(function.parameters, wanted);
  });
  if (functions.size() != 1) {
    const Words names = mapped(functions, &HostFunction::name);
    throw Error(
        "--against {}: {}. Give labrun a file with `{}`, which computes the right outputs. It can "
        "be plain loops, or call a function of yours.",
        file.path.string(),
        names.empty() ? "no other function there has the parameters of your solve"
                      : "it could mean " + listed(names, "or"),
        signature_of(problem));
  }
  file.text = fmt::format("{}\n// Added by labrun new.\n{} {{\n  {}({});\n}}\n",
                          without_solve(text), signature_of(problem), functions[0].name,
                          joined(by_name ? functions[0].parameters : wanted, ", "));
  return file;
}

}  // namespace labrun
