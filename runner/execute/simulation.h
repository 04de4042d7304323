// The simulator's share of a check, spread over child processes that run side by side.
#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <vector>

#include "execute/messages.h"
#include "support/child.h"

namespace labrun {

// A file's builds for one card.
struct CardBuilds {
  DeviceProperties card;
  Builds builds;
};

class Simulation {
 public:
  // The checkers start on the reference's side of their first trials, while the file compiles.
  Simulation(const Problem& problem, const Builds& reference, const std::vector<Trial>& checked,
             const Trial& counted);

  void start_checks(const CardBuilds& student);
  void start_count(const Problem& problem, const Builds& reference, const CardBuilds& student,
                   const Trial& counted, int traced_line = 0);

  // Waits for the next of the checked trials, in their order. None follows one that failed.
  TrialReport next_check();

  TrialReport count();

  // Starts on the problem's animation, in one more child.
  void start_animation(const Problem& problem, std::uint64_t seed, const Builds& reference,
                       const Builds& student);

  // Empty if it was not started, or is past the simulator's limits.
  std::vector<ObservedPicture> animation();

 private:
  std::deque<Child> checkers_;  // They take the trials in turns.
  std::optional<Child> counter_;
  std::optional<Child> animator_;
  std::size_t checks_received_ = 0;
  double backstop_seconds_;
};

// Runs check_larger_cases in one more child.
class LargerCaseJob {
 public:
  LargerCaseJob(const Problem& problem, std::uint64_t seed, const std::optional<Case>& only_case,
                const Builds& reference, const CardBuilds& student);

  TrialReport report();

 private:
  Child child_;
};

}  // namespace labrun
