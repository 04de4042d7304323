#include "execute/simulation.h"

#include <algorithm>
#include <thread>

#include "execute/animation.h"
#include "execute/counting.h"
#include "execute/larger_cases.h"
#include "support/phase_log.h"

namespace labrun {
namespace {

constexpr Limits simulator_limits{.memory_bytes = std::size_t{4} << 30};
constexpr unsigned most_checkers = 8;
constexpr double least_backstop_seconds = 120;

// The simulator's own instruction budget ends an endless loop. This only catches labrun's faults.
double backstop_for(const Problem& problem, const Trial& largest) {
  return least_backstop_seconds +
         1e-6 * (problem.flops(largest.sizes) + problem.bytes(largest.sizes));
}

template <class Run>
TrialReport unless_unsupported(const Run& run) {
  try {
    return run();
  } catch (const Unsupported& unsupported) {
    return {.unsupported = unsupported.what()};
  }
}

// Takes every `step`th trial from `first` on.
void check_trials(const Problem& problem, const Builds& reference, const std::vector<Trial>& trials,
                  std::size_t first, std::size_t step, Channel& parent) {
  std::optional<Executable> early_reference;
  std::optional<ExpectedCase> early;
  try {
    early.emplace(problem, trials[first], early_reference.emplace(problem, reference));
  } catch (const Error&) {
    early.reset();  // It fails again in its turn, and is reported then.
  }
  const sim::Conditions conditions{parent.receive<DeviceProperties>()};
  const auto student = parent.receive<Builds>();
  std::optional<LoadedFiles> loaded;
  for (std::size_t index = first; index < trials.size(); index += step) {
    const TrialReport report = unless_unsupported([&] {
      if (!loaded) {
        loaded.emplace(problem, reference, student);
      }
      return run_on_simulator(problem, trials[index], *loaded, sim::Mode::check, conditions,
                              early ? &*early : nullptr)
          .report;
    });
    log_phase("simulated " + describe(problem, trials[index].sizes));
    parent.send(report);
    early.reset();
    if (has_error(report.findings)) {
      return;
    }
  }
}

}  // namespace

Simulation::Simulation(const Problem& problem, const Builds& reference,
                       const std::vector<Trial>& checked, const Trial& counted)
    : backstop_seconds_(backstop_for(problem, counted)) {
  const std::size_t checkers = std::min<std::size_t>(
      checked.size(), std::clamp(std::thread::hardware_concurrency(), 1U, most_checkers));
  for (std::size_t first = 0; first < checkers; ++first) {
    checkers_.emplace_back("the simulator", simulator_limits, [&](Channel& parent) {
      check_trials(problem, reference, checked, first, checkers, parent);
    });
  }
}

void Simulation::start_checks(const CardBuilds& student) {
  for (Child& checker : checkers_) {
    checker.send(student.card, backstop_seconds_);
    checker.send(student.builds, backstop_seconds_);
  }
}

void Simulation::start_count(const Problem& problem, const Builds& reference,
                             const CardBuilds& student, const Trial& counted, int traced_line) {
  counter_.emplace("the simulator", simulator_limits, [&](Channel& parent) {
    const TrialReport report = unless_unsupported([&] {
      return count_on_simulator(problem, counted, LoadedFiles(problem, reference, student.builds),
                                student.card, traced_line);
    });
    log_phase("counted");
    parent.send(report);
  });
}

TrialReport Simulation::next_check() {
  return checkers_[checks_received_++ % checkers_.size()].receive<TrialReport>(backstop_seconds_);
}

TrialReport Simulation::count() {
  return counter_.value().receive<TrialReport>(backstop_seconds_);
}

void Simulation::start_animation(const Problem& problem, std::uint64_t seed,
                                 const Builds& reference, const Builds& student) {
  animator_.emplace("the simulator", simulator_limits, [&](Channel& parent) {
    const TrialReport report = unless_unsupported([&] {
      return TrialReport{.pictures = animate(problem, seed, Executable(problem, reference),
                                             Executable(problem, student))};
    });
    log_phase("animated");
    parent.send(report);
  });
}

std::vector<ObservedPicture> Simulation::animation() {
  return animator_ ? animator_->receive<TrialReport>(backstop_seconds_).pictures
                   : std::vector<ObservedPicture>();
}

LargerCaseJob::LargerCaseJob(const Problem& problem, std::uint64_t seed,
                             const std::optional<Case>& only_case, const Builds& reference,
                             const CardBuilds& student)
    : child_("the simulator", simulator_limits, [&](Channel& parent) {
        parent.send(unless_unsupported([&] {
          return check_larger_cases(problem, seed, only_case,
                                    LoadedFiles(problem, reference, student.builds), student.card);
        }));
      }) {}

TrialReport LargerCaseJob::report() {
  return child_.receive<TrialReport>(least_backstop_seconds);
}

}  // namespace labrun
