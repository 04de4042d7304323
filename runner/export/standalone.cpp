#include "export/standalone.h"

#include <fmt/core.h>

#include <array>

#include "course/members.h"
#include "execute/compiled_reference.h"
#include "execute/trial.h"
#include "export/bundle.h"
#include "export/replayed_reference.h"
#include "export/template.h"
#include "gpu/kernel_files.h"
#include "support/error.h"

namespace labrun {
namespace {

std::string part_declaration(const Argument& buffer, const Argument& part, const Trial& trial) {
  static constexpr std::array encodings{"ieee", "bfloat", "signed_integer", "unsigned_integer"};
  const gpu::InputRecipe recipe = recipe_for(part, trial);
  const gpu::Closeness closeness = closeness_for(part, trial);
  const std::optional<Formula>& rms = part.tolerance.rms;
  return fmt::format(
      "  trial.add_part<{}>(\"{}\", {}, {},\n"
      "      InputRecipe{{{}ULL, {{Encoding::{}, {}}}, {:#}, {:#}, {}, Sequence::{}, {}}},\n"
      "      Tolerance{{{:#}, {:#}, {}}});\n",
      name_of(part.type), part.name, offset_of(buffer, part), stride_of(buffer), recipe.key,
      encodings.at(static_cast<std::size_t>(recipe.format.encoding)), recipe.format.bytes,
      recipe.low, recipe.high, recipe.small_integers, name_of(part.order), recipe.count,
      closeness.absolute, closeness.relative,
      rms ? fmt::format("{:#}", (*rms)(trial.sizes)) : "INFINITY");
}

// Calls of the functions that templates/trial.cuh has for this.
std::string declaration_of(const Problem& problem, const Argument& argument, const Trial& trial) {
  static constexpr std::array places{"device", "managed", "pinned", "pageable"};
  std::string text;
  if (argument.passed_in && starts_parameter(problem, argument)) {
    text = fmt::format("  trial.add_struct({});\n", argument.passed_in->bytes);
  }
  if (argument.is_buffer()) {
    text += fmt::format("  trial.add_buffer(\"{}\", {}, Role::{}, Place::{});\n", argument.name,
                        buffer_for(argument, trial).bytes, name_of(argument.role),
                        places.at(static_cast<std::size_t>(argument.memory)));
    for (const Argument& part : parts_of(argument)) {
      text += part_declaration(argument, part, trial);
    }
  } else {
    text += fmt::format("  trial.add_number({:#});  // {}\n", argument.number_in(trial.sizes),
                        argument.name);
  }
  if (argument.passed_in) {
    text += fmt::format("  trial.move_into_struct<{}>({});\n",
                        argument.is_buffer() ? "void*" : name_of(argument.type), argument.offset);
  }
  return text;
}

std::string problem_of(const Problem& problem, const Trial& trial, bool makes_streams) {
  std::string text =
      fmt::format("  Trial trial(\"{}\", {:#}, {:#}, {});\n", describe(problem, trial.sizes),
                  problem.flops(trial.sizes), problem.bytes(trial.sizes), makes_streams);
  for (const Argument& argument : problem.arguments) {
    text += declaration_of(problem, argument, trial);
  }
  return text;
}

}  // namespace

std::string standalone_program(const Source& source, const Problem& problem, const Case& test_case,
                               std::uint64_t seed) {
  if (problem.simulator_only) {
    throw Error(
        "the program would compare your outputs with the baseline's, and this project's grader "
        "says that those are wrong. See simulator_only there.");
  }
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
