#include "project/try_baseline.h"

#include <fmt/core.h>

#include "compile/source_text.h"
#include "execute/check_runner.h"
#include "execute/tool.h"
#include "execute/trial.h"
#include "model/cards.h"
#include "support/error.h"
#include "support/files.h"

namespace labrun {
namespace {

// A reference whose every answer is zero. It keeps the baseline's `prepare`, if that has one.
std::string blank_reference(const GraderDraft& draft, const Source& baseline) {
  const Problem& problem = draft.problem;
  std::vector<Case> cases = problem.cases;
  cases.push_back(problem.round);
  std::string body;
  for (const Case& one : cases) {
    std::string condition = "true";
    for (const Extent& extent : draft.extents) {
      condition += fmt::format(" && {} == {}", extent.name, one.sizes.at(extent.name));
    }
    for (const Argument& output : problem.arguments) {
      if (is_result(output)) {
        body += fmt::format("if ({}) cudaMemset({}, 0, {});\n", condition, output.name,
                            output.element_count(one.sizes) * size_of(output.type));
      }
    }
  }
  return fmt::format("#define solve baseline_solve\n{}\n#undef solve\n{} {{\n{}}}\n",
                     with_plain_lines(baseline.text), signature_of(problem), body);
}

}  // namespace

std::vector<Finding> try_baseline(const GraderDraft& draft, const Source& baseline,
                                  std::uint64_t seed) {
  const TemporaryFolder bench;
  Problem problem = draft.problem;
  problem.reference = bench.folder() / "blank.cu";
  write_file(problem.reference, blank_reference(draft, baseline));
  for (const Header& header : baseline.headers) {
    write_file(bench.folder() / header.name, header.text);
  }
  std::string input = "NAME";
  for (Argument& argument : problem.arguments) {
    argument.tolerance.absolute = Formula("1e308");  // Any finite value passes.
    if (input == "NAME" && argument.is_buffer() && starts_with_values(argument)) {
      input = argument.name;
    }
  }
  Observation seen = run_check({baseline, problem, seed});
  if (!seen.not_judged.empty()) {
    throw Error(
        fmt::format("the simulator cannot try {}. {}", baseline.path.string(), seen.not_judged));
  }
  std::erase_if(seen.findings, [](const Finding& finding) { return !is_error(finding.kind); });
  if (!seen.findings.empty() && seen.findings.front().kind == FindingKind::wrong_value) {
    throw Error(
        fmt::format("with {}, {} gives a NaN or an infinity, but a baseline must give ordinary "
                    "numbers. Its inputs are random numbers, by default from -1 to 1. A logarithm "
                    "or a square root needs other inputs: add a range such as --range {}=0.5,2. If "
                    "that size is too small for it, add --at-least SIZE=NUMBER.",
                    seen.findings.front().test_case, baseline.path.string(), input));
  }
  return seen.findings;
}

}  // namespace labrun
