#include "project/tolerance.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "execute/compile_job.h"
#include "execute/trial_simulator.h"
#include "project/cases.h"
#include "project/phrases.h"

namespace labrun {
namespace {

// The median of this many is near enough to tell n^0 from n^0.5 across a factor of 16.
constexpr std::size_t enough_values = 128;
constexpr double probed_factor = 16;
constexpr double most_seconds = 300;

// A float sum of this many terms, added one at a time, stays within `fraction_for` its type. Past
// that its error grows with the root of the count.
constexpr double short_sum = 1e5;

// An output's values, or how far the baseline moves each from where it started.
enum class Quantity { value, change };

std::vector<double> magnitudes_of(const Argument& output, Quantity quantity, const Problem& problem,
                                  const Executable& baseline, const Trial& trial) {
  const std::vector<Argument> buffers = buffers_of(problem);
  const auto index = static_cast<std::size_t>(
      std::ranges::find(buffers, output.name, &Argument::name) - buffers.begin());
  const Contents inputs = make_inputs(problem, trial, baseline);
  TrialSimulator bench(problem, buffers, trial, inputs, baseline.program(), sim::Mode::run,
                       {course_card()});
  baseline.solve_as_reference(trial, bench.buffers, bench.simulator);
  const Bytes bytes = bench.read(index);
  std::vector<double> values;
  for (std::size_t offset = 0; offset < bytes.size(); offset += size_of(output.type)) {
    const double start =
        quantity == Quantity::change ? load_element(output.type, &inputs[index][offset]) : 0;
    values.push_back(std::abs(load_element(output.type, &bytes[offset]) - start));
  }
  return values;
}

// The median magnitude of the values that are not zero, or 0 if there is none.
double typical(const Argument& output, const Problem& problem, const Executable& baseline,
               const Sizes& sizes, Quantity quantity = Quantity::value) {
  std::vector<double> values;
  for (std::uint64_t seed = 0; values.size() < enough_values; ++seed) {
    std::ranges::copy(
        magnitudes_of(output, quantity, problem, baseline, {.sizes = sizes, .seed = seed}),
        std::back_inserter(values));
  }
  std::erase_if(values, [](double value) { return !std::isnormal(value); });
  std::ranges::sort(values);
  return values.empty() ? 0 : values[values.size() / 2];
}

// The error allowed, as a part of the value: a few steps of a 16-bit type, and for the wider ones
// what a long sum loses. `change` is the part by which an update in place moves it, or 0.
double fraction_for(ElementType type, double change) {
  switch (type) {
    case ElementType::float16:
      return 4e-3;
    case ElementType::bfloat16:
      return 3e-2;
    case ElementType::float64:
      return 1e-11;
    default:
      // A small update, such as a step in time, must not hide in the tolerance.
      return change == 0 ? 1e-4 : std::clamp(change / 100, 5e-7, 1e-4);
  }
}

std::string power_of(const std::string& name, double exponent) {
  const double size = std::abs(exponent);
  const std::string power = size == 1 ? name : fmt::format("{}^{}", name, size);
  return (exponent > 0 ? " * " : " / ") + (size == 0.5 ? "sqrt(" + name + ")" : power);
}

// The formulas for `absolute` and `relative`, or none if the output is all zeros. The typical
// value is taken to go with a power of each extent, in halves: sqrt(n) for a sum, 1 / n for a
// share.
Words formulas_for(const Argument& output, const GraderDraft& draft, const Executable& baseline) {
  const Problem& problem = draft.problem;
  const double at_round = typical(output, problem, baseline, problem.round.sizes);
  if (at_round == 0) {
    return {};
  }
  if (!is_floating(output.type)) {
    return {"0", "0"};
  }
  const double change =
      output.role == BufferRole::in_out
          ? typical(output, problem, baseline, problem.round.sizes, Quantity::change)
          : 0;
  const double fraction = fraction_for(output.type, change / at_round);
  double constant = at_round * fraction;
  std::string powers;
  Words summed;
  double terms = 1;
  for (const Extent& extent : draft.extents) {
    const double round = problem.round.sizes.at(extent.name);
    Sizes smaller = problem.round.sizes;
    const double less = smaller[extent.name] = extent.near(std::max(round / probed_factor, 4.0));
    const double at_less = less < round && fills_every_buffer(problem, smaller)
                               ? typical(output, problem, baseline, smaller)
                               : 0;
    const double exponent =
        at_less == 0 ? 0
                     : std::round(2 * std::log(at_round / at_less) / std::log(round / less)) / 2;
    if (exponent != 0) {
      constant /= std::pow(round, exponent);
      powers += power_of(extent.name, exponent);
    }
    if (exponent != 0 ||
        output.element_count(smaller) == output.element_count(problem.round.sizes)) {
      summed.push_back(extent.name);
      terms *= extent.timed;
    }
  }
  const std::string growth =
      terms > short_sum && output.type == ElementType::float32
          ? fmt::format(" * max(1, sqrt({} / {}))", joined(summed, " * "), short_sum)
          : "";
  return {fmt::format("{:.1e}{}{}", constant, powers, growth),
          fmt::format("{:.0e}{}", fraction, growth)};
}

}  // namespace

void derive_tolerances(GraderDraft& draft, const Source& baseline) {
  const Problem& problem = draft.problem;
  const Builds builds{
      CompileJob({baseline, Build::trusted, 90, signature_of(problem)}, Author::course).result()};
  bool all_zeros = true;
  for (Argument& output : draft.problem.arguments) {
    if (!is_result(output)) {
      continue;
    }
    Child child("the simulator", {}, [&](Channel& parent) {
      const Words formulas = formulas_for(output, draft, Executable(problem, builds));
      parent.send(joined(formulas, ","));
    });
    const Words formulas = split_at_commas(child.receive<std::string>(most_seconds));
    if (formulas.size() == 2) {
      output.tolerance = {Formula(formulas[0]), Formula(formulas[1])};
      all_zeros = false;
    }
  }
  if (all_zeros) {
    throw Error(
        fmt::format("with {}, {} gives nothing but zeros, so a kernel that computes nothing would "
                    "pass. Its inputs are random numbers, by default from -1 to 1. If it needs "
                    "other inputs, add --range NAME=LOW,HIGH.",
                    describe(problem, problem.round.sizes), baseline.path.string()));
  }
}

}  // namespace labrun
