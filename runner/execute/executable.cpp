#include "execute/executable.h"

#include <fmt/core.h>

#include <cstring>

#include "course/members.h"
#include "support/error.h"

namespace labrun {
namespace {

// The name that `void NAME(...)` has in the PTX, with C or C++ linkage; empty if there is none.
std::string find_function(const std::string& ptx, std::string_view name) {
  const std::string opening = ".visible .func ";
  for (const std::string& start :
       {fmt::format("{}(", name), fmt::format("_Z{}{}", name.size(), name)}) {
    if (const auto found = ptx.find(opening + start); found != std::string::npos) {
      const auto first = found + opening.size();
      return ptx.substr(first, ptx.find('(', first) - first);
    }
  }
  return "";
}

SolveOutcome run(const SolveCall& call, Device& device) {
  SolveOutcome outcome = run_solve(call, device);
  if (!outcome.finished && !has_error(outcome.findings)) {
    throw Error(
        "solve stopped early, and labrun cannot tell why. Please report this, with the file.");
  }
  return outcome;
}

}  // namespace

Executable::Executable(const Problem& problem, const Builds& builds)
    : problem_(problem),
      program_(sim::load_program(builds.interpreted.ptx, builds.interpreted.student_files,
                                 {builds.sources})),
      host_program_(
          builds.interpreted.host_ptx.empty()
              ? program_
              : sim::load_program(builds.interpreted.host_ptx, builds.interpreted.student_files)),
      kernels_(builds.optimised.kernels),
      solve_(builds.interpreted.solve),
      prepare_(find_function(builds.interpreted.ptx, "prepare")),
      draw_(find_function(builds.interpreted.ptx, "draw")) {
  if (!builds.against.ptx.empty()) {
    Problem own = problem;
    own.reference = problem.against;
    against_ = std::make_shared<Executable>(own, Builds{builds.against});
  }
}

SolveOutcome Executable::solve(const Trial& trial, const std::vector<Allocation>& buffers,
                               Device& device, std::optional<std::uint64_t> most_instructions,
                               sim::Observer* host_observer) const {
  SolveCall call = call_of(solve_, trial, buffers);
  call.observer = host_observer;
  call.instruction_budget = most_instructions.value_or(call.instruction_budget);
  return run(call, device);
}

void Executable::prepare(const Trial& trial, const std::vector<Allocation>& buffers,
                         Device& device) const {
  require_success(run(call_of(prepare_, trial, buffers), device), trial);
}

void Executable::draw(const Trial& trial, const std::vector<Allocation>& buffers,
                      const Allocation& picture, std::size_t frame, Device& device) const {
  if (draw_.empty()) {
    throw Error("{} has no function `draw`, which its grader's animation needs.",
                problem_.reference.string());
  }
  const Animation& animation = problem_.animation.value();
  SolveCall call = call_of(draw_, trial, buffers);
  call.buffers.push_back(picture);
  call.arguments.insert(call.arguments.end(),
                        {picture.address, static_cast<std::uint64_t>(animation.height),
                         static_cast<std::uint64_t>(animation.width), frame});
  require_success(run(call, device), trial);
}

Plan Executable::solve_as_reference(const Trial& trial, const std::vector<Allocation>& buffers,
                                    Device& device,
                                    std::optional<std::uint64_t> most_instructions) const {
  SolveOutcome outcome = solve(trial, buffers, device, most_instructions);
  require_success(outcome, trial);
  return std::move(outcome.plan);
}

SolveCall Executable::call_of(const std::string& function, const Trial& trial,
                              const std::vector<Allocation>& buffers) const {
  SolveCall call{host_program_, function, kernels_, buffers};
  auto buffer = buffers.begin();
  std::size_t first_word = 0;
  for (const Argument& argument : problem_.arguments) {
    if (starts_parameter(problem_, argument)) {
      first_word = call.arguments.size();
      call.arguments.resize(first_word +
                            (argument.passed_in ? (argument.passed_in->bytes + 7) / 8 : 1));
    }
    std::byte* const to =
        reinterpret_cast<std::byte*>(&call.arguments[first_word]) + argument.offset;
    if (argument.is_buffer()) {
      std::memcpy(to, &(buffer++)->address, sizeof(Address));
    } else {
      store_element(argument.type, argument.number_in(trial.sizes), to);
    }
  }
  return call;
}

void Executable::require_success(const SolveOutcome& outcome, const Trial& trial) const {
  if (const Finding* error = first_error(outcome.findings)) {
    throw Error("{}:{}: the reference fails with {}: {}", problem_.reference.string(),
                error->where.line, describe_trial(problem_, trial), error->message);
  }
}

TrialReport report_of(const SolveOutcome& outcome) {
  TrialReport report{outcome.findings, outcome.printed};
  for (const Step& step : outcome.plan.steps) {
    if (const auto* launch = std::get_if<Launch>(&step.action)) {
      report.kernels.insert(launch->kernel);
    }
  }
  return report;
}

}  // namespace labrun
