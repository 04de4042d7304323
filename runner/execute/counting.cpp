#include "execute/counting.h"

#include <fmt/core.h>

#include <algorithm>

#include "execute/sample_run.h"
#include "execute/size_paths.h"
#include "execute/trial_simulator.h"

namespace labrun {
namespace {

constexpr std::size_t most_traced_steps = 4096;

// Host code may add up a few partial results, or fill a table. It is doing the exercise if the bulk
// of the data passes through it, and no kernel takes the inputs to the outputs.
bool host_does_the_work(const Problem& problem, const Trial& trial, const sim::UsefulWork& work) {
  if (std::ranges::all_of(work.instructions, &std::vector<bool>::empty)) {
    return true;
  }
  // Where the arguments lie on the host, its code may copy them for a good reason.
  if (problem.crosses_link()) {
    return false;
  }
  double output_bytes = 0;
  for (const Argument& argument : buffers_of(problem)) {
    output_bytes +=
        is_result(argument) ? static_cast<double>(buffer_for(argument, trial).bytes) : 0;
  }
  const double bulk = bytes_of_buffers(problem, trial.sizes) / 4;
  const auto from_host = static_cast<double>(work.output_bytes_from_host);
  const bool makes_output = from_host >= bulk && from_host >= 0.9 * output_bytes;
  const bool reads_inputs = static_cast<double>(work.input_bytes_on_host) >= bulk;
  return (makes_output || reads_inputs) &&
         work.input_bytes_in_kernels <= work.input_bytes_on_host / 2;
}

std::string describe_host_work(const Plan& plan) {
  const auto copy = std::find_if(plan.steps.rbegin(), plan.steps.rend(), [](const Step& step) {
    return std::holds_alternative<Copy>(step.action);
  });
  return fmt::format(
      "The output is right, but it comes from host code or from copies{}, and not from a kernel. "
      "Do the work in a __global__ function, and launch that from `solve`.",
      copy == plan.steps.rend() ? "" : fmt::format(" (the last is on line {})", copy->where.line));
}

}  // namespace

TrialReport count_on_simulator(const Problem& problem, const Trial& trial, const LoadedFiles& files,
                               const DeviceProperties& card, int traced_line) {
  const Contents inputs = make_inputs(problem, trial, files.reference);
  const auto make_bench = [&] {
    return TrialSimulator(problem, buffers_of(problem), trial, inputs, files.optimised_program(),
                          sim::Mode::count, {card});
  };
  TrialSimulator bench = make_bench();
  bench.simulator.trace_line(traced_line, most_traced_steps);
  bench.simulator.follow_data();
  const SolveOutcome outcome = files.student.solve(trial, bench.buffers, bench.simulator);
  TrialReport report = report_of(outcome);
  report.profile = bench.simulator.profile(files.optimised.kernels, outcome.plan);
  if (has_error(report.findings)) {
    return report;
  }

  sim::UsefulWork work = bench.simulator.useful_work();
  // An exercise whose own reference launches nothing is about copies.
  if (host_does_the_work(problem, trial, work) &&
      !run_sample(problem, trial, files.reference, files.reference, course_card(), 0)
           .launches.empty()) {
    report.host_work = describe_host_work(outcome.plan);
  } else if (work.has_waste) {
    TrialSimulator again = make_bench();
    again.simulator.count_only(std::move(work));
    const SolveOutcome useful = files.student.solve(trial, again.buffers, again.simulator);
    report.useful_profile = again.simulator.profile(files.optimised.kernels, useful.plan);
  }
  return report;
}

}  // namespace labrun
