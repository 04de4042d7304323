#include "execute/simulated_trial.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <future>
#include <iterator>

#include "course/members.h"
#include "execute/comparison.h"
#include "execute/figures.h"
#include "execute/size_paths.h"
#include "execute/trial_simulator.h"

namespace labrun {
namespace {

constexpr double max_simulated_flops = 1.1e9;

// From so many FLOPs and bytes on, the reference runs on another core, beside the student's file.
constexpr double least_work_for_a_thread = 1e6;

// A case that takes more is run in one order only. A smaller one nearly always shows the same.
constexpr std::uint64_t most_instructions_to_reorder = 4'000'000;

// Zero, a huge and a hugely negative number of any type, and bytes that differ.
constexpr std::array<std::optional<std::byte>, 4> other_leftovers{std::byte{0x00}, std::byte{0x7b},
                                                                  std::byte{0xfb}, std::nullopt};

bool has_padding(const Argument& buffer) {
  std::size_t bytes = 0;
  for (const Argument& part : parts_of(buffer)) {
    bytes += size_of(part.type);
  }
  return is_result(buffer) && bytes < stride_of(buffer);
}

// A trial against which the student's file can run many times.
class PreparedCase {
 public:
  PreparedCase(const Problem& problem, const Trial& trial, const LoadedFiles& files,
               const ExpectedCase& expected)
      : problem_(problem),
        trial_(trial),
        files_(files),
        arguments_(buffers_of(problem)),
        expected_(expected) {}

  CaseRun run(sim::Mode mode, const sim::Conditions& conditions) const {
    const bool checks = mode == sim::Mode::check;
    TrialSimulator bench(problem_, arguments_, trial_, expected_.inputs,
                         checks ? files_.student.program() : files_.optimised_program(), mode,
                         conditions);
    const SolveOutcome outcome = files_.student.solve(trial_, bench.buffers, bench.simulator);
    TrialReport report = report_of(outcome);
    std::vector<Finding>& findings = report.findings;
    std::ranges::move(bench.simulator.check_outputs(), std::back_inserter(findings));
    // Once the simulator has found a cause, wrong values are only its consequences.
    if (!has_error(findings)) {
      compare_buffers(bench, checks, findings);
    }
    if (has_error(findings) &&
        std::ranges::count(findings, FindingKind::race, &Finding::kind) == 0) {
      std::vector<Finding> suspects = bench.simulator.take_suspects();
      if (bench.simulator.doubts().leftovers_in_output &&
          std::ranges::any_of(arguments_, has_padding)) {
        suspects.clear();  // A struct that is copied whole brings its padding, which harms nothing.
      }
      if (bench.simulator.doubts().leftovers_in_output && !suspects.empty()) {
        std::erase_if(findings,
                      [](const Finding& each) { return each.kind == FindingKind::wrong_value; });
      }
      findings.insert(findings.begin(), suspects.begin(), suspects.end());
    }
    blame_failed_call(outcome.failed_call, findings);
    const auto contents = [&](std::size_t index, Stage stage) {
      return stage == Stage::got
                 ? bench.read(index)
                 : (stage == Stage::input ? expected_.inputs : expected_.run().outputs)[index];
    };
    report.pictures = pictures_of(problem_, trial_, contents);
    report.figures = figures_of(problem_, trial_, outcome.plan, contents);
    return {std::move(report), bench.simulator.doubts(), bench.simulator.instructions_run()};
  }

 private:
  void compare_buffers(TrialSimulator& bench, bool knows_written,
                       std::vector<Finding>& findings) const {
    for (std::size_t index = 0; index < arguments_.size(); ++index) {
      const Argument& argument = arguments_[index];
      if (is_result(argument)) {
        const Comparison comparison =
            compare(argument, trial_, bench.read(index), expected_.run().outputs[index],
                    knows_written ? bench.simulator.written(bench.buffers[index].address)
                                  : std::vector<bool>());
        std::ranges::move(findings_of(argument, trial_, comparison), std::back_inserter(findings));
      } else if (argument.role == BufferRole::input &&
                 bench.read(index) != expected_.inputs[index]) {
        findings.push_back(input_modified(argument));
      }
    }
  }

  const Problem& problem_;
  const Trial& trial_;
  const LoadedFiles& files_;
  const std::vector<Argument> arguments_;
  const ExpectedCase& expected_;
};

// Another way that a GPU might run the same case, and what to add if the file then fails.
struct Variation {
  sim::Mode mode;
  sim::Conditions conditions;
  std::string remark;
};

std::vector<Variation> variations_for(const CaseRun& first, const sim::Conditions& usual,
                                      bool is_round) {
  const sim::Doubts& doubts = first.doubts;
  std::vector<Variation> variations;
  if (doubts.order && first.instructions <= most_instructions_to_reorder) {
    variations.push_back(
        {sim::Mode::check, usual,
         "It shows only when the threads run in another order, as a GPU is free to "
         "run them."});
    variations.back().conditions.schedule = sim::Schedule::last_warp_first;
  }
  for (const auto leftover :
       std::span(other_leftovers).first(doubts.leftovers ? other_leftovers.size() : 0)) {
    variations.push_back({sim::Mode::check, usual,
                          "The result is wrong for some of the values that such memory may hold."});
    variations.back().conditions.leftover = leftover;
  }
  // The optimiser may do anything with code whose behaviour C++ leaves undefined.
  if (doubts.alignment || is_round) {
    variations.push_back(
        {sim::Mode::run, usual,
         doubts.alignment
             ? ""
             : "It shows only in the optimised build, which a GPU runs. Look for an index "
               "that leaves its array inside a struct, a __restrict__ pointer that has an alias, "
               "or a signed overflow."});
  }
  return variations;
}

}  // namespace

std::string too_large_to_simulate(const Problem& problem, const Trial& trial) {
  const double bytes = bytes_of_buffers(problem, trial.sizes);
  const std::string sizes = describe(problem, trial.sizes);
  if (bytes > sim::max_simulated_bytes) {
    return fmt::format("{} needs {:.0f} MiB, and the simulator holds at most {} MiB.", sizes,
                       bytes / (1 << 20), sim::max_simulated_bytes >> 20);
  }
  if (const double flops = problem.flops(trial.sizes); flops > max_simulated_flops) {
    return fmt::format("{} takes {:.1f} billion FLOPs, and the simulator does at most {:.1f}.",
                       sizes, flops / 1e9, max_simulated_flops / 1e9);
  }
  return "";
}

LoadedFiles::LoadedFiles(const Problem& problem, const Builds& reference_builds,
                         const Builds& student_builds)
    : reference(problem, reference_builds),
      student(problem, student_builds),
      optimised(student_builds.optimised) {}

const std::shared_ptr<const sim::Program>& LoadedFiles::optimised_program() const {
  if (!optimised_program_) {
    optimised_program_ =
        sim::load_program(optimised.ptx, optimised.student_files, {.cubin = optimised.cubin});
  }
  return optimised_program_;
}

ReferenceRun run_reference(const Problem& problem, const Trial& trial, const Contents& inputs,
                           const Executable& reference, const sim::Conditions& limits) {
  const std::vector<Argument> buffers = buffers_of(problem);
  ReferenceRun run{Contents(buffers.size())};
  if (std::ssize(trial.expected) < std::ranges::count_if(buffers, is_result)) {
    const bool has_against = !problem.against.empty();
    const Executable& file = has_against ? reference.against() : reference;
    TrialSimulator bench(problem, has_against ? buffers_of(in_managed_memory(problem)) : buffers,
                         trial, inputs, file.program(), sim::Mode::run, limits);
    const std::uint64_t on_host = SolveCall().instruction_budget;
    const Plan plan = file.solve_as_reference(
        trial, bench.buffers, bench.simulator,
        has_against ? std::min(on_host, limits.most_instructions) : on_host);
    // Host code's instructions are not counted, and it spends a few on each byte.
    run = {bench.read_those(is_result),
           bench.simulator.instructions_run() + (has_against ? 2 * plan.host_touched_bytes : 0)};
  }
  for (std::size_t index = 0; index < buffers.size(); ++index) {
    if (const auto saved = trial.expected.find(buffers[index].name);
        saved != trial.expected.end()) {
      run.outputs[index] = saved->second;
    }
  }
  return run;
}

ExpectedCase::ExpectedCase(const Problem& problem, const Trial& trial, const Executable& reference,
                           sim::Conditions limits) {
  limits.card = course_card();
  inputs = make_inputs(problem, trial, reference, limits);
  const bool is_small =
      problem.flops(trial.sizes) + problem.bytes(trial.sizes) < least_work_for_a_thread;
  run_ =
      std::async(is_small ? std::launch::deferred : std::launch::async | std::launch::deferred,
                 [&, limits] { return run_reference(problem, trial, inputs, reference, limits); });
}

CaseRun run_on_simulator(const Problem& problem, const Trial& trial, const LoadedFiles& files,
                         sim::Mode mode, const sim::Conditions& conditions,
                         const ExpectedCase* expected) {
  std::optional<ExpectedCase> own;
  expected =
      expected != nullptr ? expected : &own.emplace(problem, trial, files.reference, conditions);
  const PreparedCase prepared(problem, trial, files, *expected);
  CaseRun first = prepared.run(mode, conditions);
  first.instructions += expected->run().instructions;
  if (has_error(first.report.findings)) {
    return first;
  }
  for (const Variation& variation : variations_for(
           first, conditions, mode == sim::Mode::check && trial.sizes == problem.round.sizes)) {
    CaseRun again = prepared.run(variation.mode, variation.conditions);
    again.instructions = first.instructions += again.instructions;
    std::vector<Finding>& findings = again.report.findings;
    if (const auto error = std::ranges::find_if(findings, is_error, &Finding::kind);
        error != findings.end()) {
      error->message += variation.remark.empty() ? "" : " " + variation.remark;
      return again;
    }
  }
  return first;
}

}  // namespace labrun
