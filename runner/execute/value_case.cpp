#include "execute/value_case.h"

#include <algorithm>

#include "course/members.h"
#include "execute/comparison.h"
#include "support/error.h"

namespace labrun {

// What it costs to set up a run and to interpret `solve`, and to handle a byte of a buffer.
constexpr std::int64_t instructions_to_start = 4000;
constexpr std::size_t bytes_for_an_instruction = 8;

Trial trial_with(const Problem& problem, const Sizes& sizes, std::uint64_t seed) {
  const auto known = std::ranges::find(problem.cases, sizes, &Case::sizes);
  return make_trial(problem, known == problem.cases.end() ? Case{sizes} : *known, seed);
}

ValueCase::ValueCase(const Problem& problem, Trial its_trial, const LoadedFiles& files,
                     const DeviceProperties& card, Effort& effort)
    : trial(std::move(its_trial)),
      buffers(buffers_of(problem)),
      inputs(make_inputs(problem, trial, files.reference)),
      problem_(problem),
      files_(files),
      card_(card) {
  if (!problem.simulator_only) {
    std::optional<Contents> results = run(Side::reference, inputs, effort);
    if (!results) {
      throw Error(description() + " is too large to follow. Try smaller sizes with --size.");
    }
    expected = from_reference = std::move(*results);
  }
  if (problem.simulator_only || !problem.against.empty() || !trial.expected.empty()) {
    ReferenceRun right = run_reference(problem, trial, inputs, files.reference, {course_card()});
    expected = std::move(right.outputs);
    effort.left -= static_cast<std::int64_t>(right.instructions);
  }
}

TrialSimulator ValueCase::bench_for(Side side, const Contents& with_inputs,
                                    const Effort& effort) const {
  const bool is_student = side == Side::student;
  return TrialSimulator(
      problem_, buffers, trial, with_inputs,
      (is_student ? files_.student : files_.reference).program(), sim::Mode::run,
      {.card = is_student ? card_ : course_card(),
       .most_instructions = static_cast<std::uint64_t>(std::max<std::int64_t>(effort.left, 1))});
}

std::optional<Contents> ValueCase::run_on(TrialSimulator& bench, Side side, Effort& effort,
                                          explain::Recorder* recorder) const {
  std::optional<Contents> results;
  try {
    const SolveOutcome outcome = (side == Side::student ? files_.student : files_.reference)
                                     .solve(trial, bench.buffers, bench.simulator);
    if (recorder != nullptr) {
      recorder->finish();
    }
    // A check blames a refused launch itself, and not the values that it left out.
    if (!has_error(outcome.findings) && !outcome.failed_call) {
      results = bench.read_those(is_result);
    }
  } catch (const Error&) {  // A changed input or an edit may lead anywhere.
    results.reset();
  }
  effort.left -=
      instructions_to_start + static_cast<std::int64_t>(bench.simulator.instructions_run());
  for (const Allocation& each : bench.buffers) {
    effort.left -= static_cast<std::int64_t>(each.buffer.bytes / bytes_for_an_instruction);
  }
  return results;
}

std::optional<Contents> ValueCase::run(Side side, const Contents& with_inputs, Effort& effort,
                                       sim::Observer* observer) const {
  if (effort.is_spent()) {
    return std::nullopt;
  }
  TrialSimulator bench = bench_for(side, with_inputs, effort);
  if (observer != nullptr) {
    bench.simulator.attach(*observer);
  }
  return run_on(bench, side, effort, nullptr);
}

std::optional<explain::Trace> ValueCase::trace(Side side, Effort& effort,
                                               std::optional<explain::BlockId> only_block) const {
  if (side == Side::reference && problem_.simulator_only) {
    return std::nullopt;
  }
  std::optional<explain::Trace> trace(std::in_place);
  trace->program = (side == Side::student ? files_.student : files_.reference).program();
  for (std::size_t index = 0; index < buffers.size(); ++index) {
    trace->buffers.push_back(array_of(index, inputs[index]));
  }
  explain::Recorder recorder(*trace, only_block);
  TrialSimulator bench = bench_for(side, inputs, effort);
  bench.simulator.attach(recorder);
  if (!run_on(bench, side, effort, &recorder)) {
    trace.reset();
  }
  return trace;
}

std::vector<Finding> ValueCase::findings_in(const Contents& results, std::size_t buffer) const {
  return findings_of(buffers[buffer], trial,
                     compare(buffers[buffer], trial, results[buffer], expected[buffer], {}));
}

bool ValueCase::is_right(const Contents& results) const {
  for (std::size_t index = 0; index < buffers.size(); ++index) {
    if (results[index] != expected[index] && !findings_in(results, index).empty()) {
      return false;
    }
  }
  return true;
}

explain::Array ValueCase::array_of(std::size_t buffer, const Bytes& contents) const {
  const Argument& argument = buffers[buffer];
  explain::Array array{argument.name, {}, argument.type, argument.image};
  for (const Formula& extent : argument.shape) {
    array.shape.push_back(static_cast<std::size_t>(extent(trial.sizes)));
  }
  std::vector<ElementType> types;
  for (std::size_t index = 0; index < stride_of(argument) / size_of(argument.type); ++index) {
    const Argument* const part = part_at(argument, index);
    types.push_back(part == nullptr ? argument.type : part->type);
    if (part != &argument) {
      array.members.push_back(part == nullptr ? "'s padding"
                                              : part->name.substr(argument.name.size()));
    }
  }
  for (std::size_t offset = 0; offset < contents.size(); offset += size_of(argument.type)) {
    array.values.push_back(
        load_element(types[array.values.size() % types.size()], &contents[offset]));
  }
  return array;
}

explain::Output ValueCase::output(const Contents& results, std::size_t buffer) const {
  explain::Output output{array_of(buffer, results[buffer]),
                         array_of(buffer, expected[buffer]).values};
  const std::size_t step = size_of(output.got.type);
  std::vector<std::optional<gpu::Closeness>> rules(stride_of(buffers[buffer]) / step);
  for (const Argument& part : parts_of(buffers[buffer])) {
    rules[offset_of(buffers[buffer], part) / step] = closeness_for(part, trial);
  }
  for (std::size_t index = 0; index < output.expected.size(); ++index) {
    const std::optional<gpu::Closeness>& closeness = rules[index % rules.size()];
    const auto bytes = std::span(results[buffer]).subspan(index * step, step);
    const bool is_same =
        std::ranges::equal(bytes, std::span(expected[buffer]).subspan(index * step, step));
    const bool is_poison = buffers[buffer].role == BufferRole::output &&
                           std::ranges::count(bytes, poison_byte) == std::ssize(bytes);
    output.marks += !closeness || gpu::passes(*closeness, output.got.values[index],
                                              output.expected[index], is_same)
                        ? explain::plain_mark
                    : is_poison ? explain::unwritten_mark
                                : explain::wrong_mark;
  }
  return output;
}

}  // namespace labrun
