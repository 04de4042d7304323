#include "export/standalone.h"

#include <fmt/core.h>

#include <array>

#include "execute/compiled_reference.h"
#include "execute/trial.h"
#include "export/bundle.h"
#include "export/replayed_reference.h"
#include "export/template.h"
#include "gpu/kernel_files.h"

namespace labrun {
namespace {

// A call of one of the functions that templates/trial.cuh has for this.
std::string declaration_of(const Argument& argument, const Trial& trial) {
  if (!argument.is_buffer()) {
    return fmt::format("  trial.add_number({:#});  // {}\n", trial.sizes.at(argument.name),
                       argument.name);
  }
  static constexpr std::array places{"device", "managed", "pinned", "pageable"};
  static constexpr std::array encodings{"ieee", "bfloat", "signed_integer", "unsigned_integer"};
  const gpu::InputRecipe recipe = recipe_for(argument, trial);
  const gpu::Closeness closeness = closeness_for(argument, trial);
  const std::optional<Formula>& rms = argument.tolerance.rms;
  return fmt::format(
      "  trial.add_buffer<{}>(\"{}\", {}, Role::{}, Place::{},\n"
      "      InputRecipe{{{}ULL, {{Encoding::{}, {}}}, {:#}, {:#}, {}}},\n"
      "      Tolerance{{{:#}, {:#}, {}}});\n",
      name_of(argument.type), argument.name, argument.element_count(trial.sizes),
      name_of(argument.role), places.at(static_cast<std::size_t>(argument.memory)), recipe.key,
      encodings.at(static_cast<std::size_t>(recipe.format.encoding)), recipe.format.bytes,
      recipe.low, recipe.high, recipe.small_integers, closeness.absolute, closeness.relative,
      rms ? fmt::format("{:#}", (*rms)(trial.sizes)) : "INFINITY");
}

std::string problem_of(const Problem& problem, const Trial& trial, bool makes_streams) {
  std::string text =
      fmt::format("  Trial trial(\"{}\", {:#}, {:#}, {});\n", describe(problem, trial.sizes),
                  problem.flops(trial.sizes), problem.bytes(trial.sizes), makes_streams);
  for (const Argument& argument : problem.arguments) {
    text += declaration_of(argument, trial);
  }
  return text;
}

}  // namespace

std::string standalone_program(const Source& source, const Problem& problem, const Case& test_case,
                               std::uint64_t seed) {
  const Bundle student = bundle(source);
  const Bundle rules = bundle({.text = std::string(gpu::kernel_file("element_rules.h"))});
  const Trial trial{test_case.sizes, test_case.integers, seed};
  const Bundle reference = is_compiled_reference(problem.reference)
                               ? replayed_reference(problem, trial)
                               : bundle(read_source(problem.reference));
  return fill_template("standalone.cu",
                       {{"element_rules", rules.code + rules.undefs},
                        {"reference_includes", reference.includes},
                        {"reference", reference.code + reference.undefs},
                        {"problem", problem_of(problem, trial, student.makes_streams)},
                        {"student", student.code + student.undefs}});
}

const std::vector<std::string>& nvcc_options() {
  static const std::vector<std::string> options{"-std=c++17", "-O2", "-lineinfo",
                                                "--expt-relaxed-constexpr", "--extended-lambda"};
  return options;
}

}  // namespace labrun
