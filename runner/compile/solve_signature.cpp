#include "compile/solve_signature.h"

#include <fmt/core.h>
#include <strings.h>

#include "compile/outline.h"
#include "compile/scanning.h"
#include "support/lists.h"

namespace labrun {
namespace {

using namespace scanning;

constexpr std::size_t max_quoted_tokens = 100;

struct Candidate {
  std::string name;
  std::string declaration;
  SourceLine where;
  bool defined = false;
  bool kernel = false;
  bool file_local = false;
};

// The functions named `solve`, in any letter case; definitions first.
std::vector<Candidate> candidates_in(const std::vector<StudentFile>& files) {
  constexpr std::size_t enough = 8;
  std::vector<Candidate> candidates;
  for (const StudentFile& file : files) {
    const std::vector<Token> tokens = code_tokens(file.text);
    for (const Declaration& function : outline_of(tokens)) {
      const std::string name(tokens[function.name].text);
      if (strcasecmp(name.c_str(), "solve") == 0 && candidates.size() < enough) {
        const std::size_t end = std::min(function.body, function.first + max_quoted_tokens);
        candidates.insert(
            function.is_definition() ? candidates.begin() : candidates.end(),
            {name, spelled(tokens, function.first, end),
             file.place_of(tokens[function.name].offset), function.is_definition(),
             is_marked(tokens, function, "__global__"),
             is_marked(tokens, function, "static") || is_marked(tokens, function, "inline")});
      }
    }
  }
  return candidates;
}

std::string remedy_for(const std::vector<Candidate>& candidates) {
  const Candidate& found = candidates[0];
  if (found.name != "solve") {
    return "Spell its name in small letters.";
  }
  if (found.kernel) {
    return "`solve` is not a kernel: it runs on the host. Give the kernel another name, and launch "
           "it from `solve`.";
  }
  if (found.file_local) {
    return "labrun calls `solve` from outside the file, so it cannot be `static` or `inline`.";
  }
  if (!found.defined) {
    return "It is declared but has no body.";
  }
  if (candidates.size() > 1 && candidates[1].declaration != found.declaration) {
    return fmt::format("Line {} has a `solve` too. Keep just one, with the expected parameters.",
                       candidates[1].where.line);
  }
  return "Give it the same types in the same order, outside any namespace or template.";
}

}  // namespace

std::string solve_check_for(std::string_view signature) {
  // The parameters' names go, because the student may have macros of those names.
  const std::string types =
      joined(words_in(between(signature, "(", ")"), ","), ",", [](std::string_view parameter) {
        return parameter.substr(0, parameter.find_last_of(" *") + 1);
      });
  return fmt::format("LABRUN_CHECK_SOLVE({})", types);
}

std::string solve_name_in(std::string_view ptx) {
  for (const std::string_view line : lines_of(ptx)) {
    const std::string_view name = line.starts_with(".visible .func") ? function_on(line) : "";
    if (name == "solve" || name.starts_with("_Z5solve")) {
      return std::string(name);
    }
  }
  return "";
}

Finding explain_wrong_solve(std::string_view signature, const std::vector<StudentFile>& files) {
  const std::vector<Candidate> candidates = candidates_in(files);
  if (candidates.empty()) {
    return {FindingKind::compile_error,
            fmt::format("This file has no function `solve`, which is what labrun calls. Add `{}`, "
                        "and launch your kernel from it.",
                        signature)};
  }
  return {FindingKind::compile_error,
          fmt::format("This exercise expects `{}`, but the file has `{}`. {}", signature,
                      candidates[0].declaration, remedy_for(candidates)),
          candidates[0].where};
}

}  // namespace labrun
