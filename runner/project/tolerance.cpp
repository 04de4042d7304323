#include "project/tolerance.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "course/members.h"
#include "project/cases.h"
#include "project/phrases.h"

namespace labrun {
namespace {

// The median of this many is near enough to tell n^0 from n^0.5 across a factor of 16.
constexpr std::size_t enough_values = 128;
constexpr double probed_factor = 16;

// A float sum of this many terms, added one at a time, stays within `fraction_for` its type. Past
// that its error grows with the root of the count.
constexpr double short_sum = 1e5;

// A saved case may be this many times looser than its typical output asks, if its sums cancel.
constexpr double most_loosening = 100;
constexpr double margin_over_noise = 8;

// The values of each part of the outputs, by its name.
using PartValues = std::map<std::string, std::vector<double>>;

PartValues values_in(const Problem& problem, const Contents& contents) {
  PartValues values;
  const std::vector<Argument> buffers = buffers_of(problem);
  for (std::size_t index = 0; index < buffers.size(); ++index) {
    const Argument& buffer = buffers[index];
    const std::size_t stride = stride_of(buffer);
    for (const Argument& part :
         parts_of(buffer).first(is_result(buffer) ? parts_of(buffer).size() : 0)) {
      std::vector<double>& own = values[part.name];
      for (std::size_t at = offset_of(buffer, part); at < contents[index].size(); at += stride) {
        own.push_back(load_element(part.type, &contents[index][at]));
      }
    }
  }
  return values;
}

PartValues outputs_for(const Problem& problem, const Trial& trial, const Contents& inputs,
                       const LoadedFiles& files) {
  return values_in(problem,
                   run_reference(problem, trial, inputs, files.reference, {course_card()}).outputs);
}

// The median magnitude of the values that are not zero, or 0 if there is none.
double median_of(std::vector<double> values) {
  std::erase_if(values, [](double value) { return !std::isnormal(value); });
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle, {}, [](double value) { return std::abs(value); });
  return values.empty() ? 0 : std::abs(*middle);
}

// With the last bit of half of the floats and doubles changed, as another rounding might leave it.
Contents nudged(const Problem& problem, Contents inputs) {
  const std::vector<Argument> buffers = buffers_of(problem);
  for (std::size_t index = 0; index < buffers.size(); ++index) {
    const std::size_t stride = stride_of(buffers[index]);
    for (const Argument& part : parts_of(buffers[index])) {
      for (std::size_t at = offset_of(buffers[index], part);
           at < inputs[index].size() && is_floating(part.type) && size_of(part.type) >= 4;
           at += stride) {
        const double value = load_element(part.type, &inputs[index][at]);
        if (value != 0 && std::isfinite(value)) {
          inputs[index][at] ^= static_cast<std::byte>(gpu::random_bits(index, at) & 1);
        }
      }
    }
  }
  return inputs;
}

// An output's values, or how far the reference moves each from where it started.
enum class Quantity { value, change };

class TypicalOutputs {
 public:
  TypicalOutputs(const Problem& problem, const LoadedFiles& files)
      : problem_(problem), files_(files) {}

  double operator()(const Argument& part, const Sizes& sizes, Quantity quantity = Quantity::value) {
    std::vector<Run>& runs = runs_[sizes];
    std::vector<double> values;
    for (std::size_t seed = 0; values.size() < enough_values; ++seed) {
      if (seed == runs.size()) {
        const Trial trial{.sizes = sizes, .seed = seed};
        const Contents inputs = make_inputs(problem_, trial, files_.reference);
        runs.push_back({values_in(problem_, inputs), outputs_for(problem_, trial, inputs, files_)});
      }
      const std::vector<double>& after = runs[seed].after.at(part.name);
      for (std::size_t index = 0; index < after.size(); ++index) {
        values.push_back(after[index] - (quantity == Quantity::change
                                             ? runs[seed].before.at(part.name)[index]
                                             : 0));
      }
    }
    return median_of(values);
  }

 private:
  struct Run {
    PartValues before;
    PartValues after;
  };

  const Problem& problem_;
  const LoadedFiles& files_;
  std::map<Sizes, std::vector<Run>> runs_;
};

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
Words formulas_for(const Argument& output, const GraderDraft& draft, TypicalOutputs& typical) {
  const Problem& problem = draft.problem;
  const double at_round = typical(output, problem.round.sizes);
  if (at_round == 0) {
    return {};
  }
  if (!is_floating(output.type)) {
    return {"0", "0"};
  }
  const double change = output.role == BufferRole::in_out
                            ? typical(output, problem.round.sizes, Quantity::change)
                            : 0;
  const double fraction = draft.stated_tolerances.contains(output.name)
                              ? draft.stated_tolerances.at(output.name)
                              : fraction_for(output.type, change / at_round);
  double constant = at_round * fraction;
  std::string powers;
  Words summed;
  double terms = 1;
  for (const Extent& extent : draft.extents) {
    const double round = problem.round.sizes.at(extent.name);
    Sizes smaller = problem.round.sizes;
    const double less = smaller[extent.name] = extent.near(std::max(round / probed_factor, 4.0));
    const double at_less =
        less < round && fills_every_buffer(problem, smaller) ? typical(output, smaller) : 0;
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
          fmt::format("{:.2g}{}", fraction, growth)};
}

// Saved values can be of any size, so the case goes by its own typical output.
void fit_to_saved_values(const Problem& problem, NamedCase& saved, const LoadedFiles& files) {
  Trial trial = make_named_trial(problem, saved, 0);
  const Contents inputs = make_inputs(problem, trial, files.reference);
  const PartValues expected = outputs_for(problem, trial, inputs, files);
  PartValues plain;
  PartValues moved;
  try {
    trial.expected.clear();
    plain = outputs_for(problem, trial, inputs, files);
    moved = outputs_for(problem, trial, nudged(problem, inputs), files);
  } catch (const Error&) {
    plain.clear();  // The check that follows says what is wrong.
  }
  for (const Argument& buffer : problem.arguments) {
    for (const Argument& part : parts_of(buffer)) {
      if (is_result(part) && is_floating(part.type)) {
        const double relative = part.tolerance.relative(saved.sizes);
        const double usual = relative * median_of(expected.at(part.name));
        const std::vector<double>& before = plain[part.name];
        const std::vector<double>& after = moved[part.name];
        double noise = 0;
        for (std::size_t index = 0; index < before.size(); ++index) {
          noise = std::fmax(noise, margin_over_noise * std::abs(after[index] - before[index]) -
                                       relative * std::abs(before[index]));
        }
        saved.absolute[part.name] = two_digits(std::clamp(noise, usual, most_loosening * usual));
      }
    }
  }
}

}  // namespace

bool derive_tolerances(GraderDraft& draft, const LoadedFiles& files) {
  Problem& problem = draft.problem;
  TypicalOutputs typical(problem, files);
  bool has_values = false;
  for (Argument& buffer : problem.arguments) {
    for (Argument& part : parts_of(buffer)) {
      const Words formulas = is_result(part) ? formulas_for(part, draft, typical) : Words();
      if (!formulas.empty()) {
        part.tolerance = {Formula(formulas[0]), Formula(formulas[1])};
        has_values = true;
      } else if (is_result(part) && is_floating(part.type)) {
        // It may be more than zero in a named case.
        part.tolerance.relative = Formula(fmt::format("{}", fraction_for(part.type, 0)));
      }
    }
  }
  for (NamedCase& saved : problem.named_cases) {
    fit_to_saved_values(problem, saved, files);
  }
  return has_values;
}

bool widen_tolerances(const Problem& problem, NamedCase& named, const LoadedFiles& files) {
  const Trial trial = make_named_trial(problem, named, 0);
  const Contents inputs = make_inputs(problem, trial, files.reference);
  const PartValues plain = outputs_for(problem, trial, inputs, files);
  const PartValues moved = outputs_for(problem, trial, nudged(problem, inputs), files);
  for (const Argument& buffer : problem.arguments) {
    for (const Argument& part :
         parts_of(buffer).first(is_result(buffer) ? parts_of(buffer).size() : 0)) {
      const std::vector<double>& values = plain.at(part.name);
      const double relative = part.tolerance.relative(named.sizes);
      double absolute = part.tolerance.absolute(named.sizes);
      if (const double own = two_digits(relative * median_of(values)); own > absolute) {
        absolute = named.absolute[part.name] = own;
      }
      for (std::size_t index = 0; index < values.size(); ++index) {
        const double change = std::abs(moved.at(part.name)[index] - values[index]);
        if (!(2 * change <= absolute + relative * std::abs(values[index]))) {
          return false;
        }
      }
    }
  }
  return true;
}

}  // namespace labrun
