#include "execute/sample_run.h"

#include <algorithm>
#include <iterator>

#include "execute/trial_simulator.h"
#include "support/error.h"

namespace labrun {
namespace {

constexpr std::uint64_t kernel_instructions = 800'000;
constexpr std::uint64_t host_instructions = 500'000;

// Each element of an input is a function of its index, unless the reference prepares it. All other
// starting values are unknown.
void supply_inputs(const Problem& problem, const Trial& trial, bool is_prepared,
                   TrialSimulator& bench) {
  const std::vector<Argument> arguments = buffers_of(problem);
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const Argument& argument = arguments[index];
    if (starts_with_values(argument)) {
      const bool is_known = argument.role == BufferRole::input && !is_prepared;
      bench.simulator.supply(bench.buffers[index].address,
                             is_known ? random_filler(argument, trial) : nullptr);
    }
  }
}

}  // namespace

SampleRun run_sample(const Problem& problem, const Trial& trial, const Executable& reference,
                     const Executable& student, const DeviceProperties& card, unsigned blocks) {
  SampleRun sample;
  std::optional<TrialSimulator> bench;
  try {
    bench.emplace(
        problem, buffers_of(problem), trial, Contents(), student.program(), sim::Mode::check,
        sim::Conditions{
            .card = card, .most_instructions = kernel_instructions, .sampled_blocks = blocks});
    supply_inputs(problem, trial, reference.has_prepare(), *bench);
    const SolveOutcome outcome =
        student.solve(trial, bench->buffers, bench->simulator, host_instructions);
    sample.is_complete = outcome.finished;
    sample.ran_out =
        std::ranges::count(outcome.findings, FindingKind::timeout, &Finding::kind) != 0;
    sample.has_steps = !outcome.plan.steps.empty() || outcome.plan.host_touched_bytes != 0;
    std::ranges::copy_if(outcome.findings, std::back_inserter(sample.errors),
                         [](const Finding& finding) {
                           return is_error(finding.kind) && finding.kind != FindingKind::timeout;
                         });
  } catch (const Unsupported&) {
    sample.is_complete = false;
  }
  if (bench) {
    sample.threads_signal = bench->simulator.doubts().order;
    sample.narrowed = bench->simulator.doubts().narrowed;
    for (const auto& [step, instructions] : bench->simulator.launches()) {
      sample.instructions[step.where] += instructions;
      const auto& launch = std::get<Launch>(step.action);
      sample.launches.push_back(
          {launch.kernel, launch.grid, launch.block, launch.dynamic_shared_bytes, step.where});
    }
  }
  return sample;
}

}  // namespace labrun
