// A trial that is run many times for its values alone, to find out why they are wrong.
#pragma once

#include <optional>

#include "execute/simulated_trial.h"
#include "execute/trial_simulator.h"
#include "explain/recorder.h"

namespace labrun {

// What such runs may still cost. It is counted in warp instructions, and never in time, so that a
// message is the same on every machine.
struct Effort {
  std::int64_t left = 0;

  bool is_spent() const { return left <= 0; }
};

// That of the problem's case with these sizes, or else one with random inputs.
Trial trial_with(const Problem& problem, const Sizes& sizes, std::uint64_t seed);

enum class Side { student, reference };

class ValueCase {
 public:
  // Runs the reference. Throws Error if that fails, or takes more than the effort.
  ValueCase(const Problem& problem, Trial its_trial, const LoadedFiles& files,
            const DeviceProperties& card, Effort& effort);

  // Both are empty if an error or the effort's end stopped the run.
  std::optional<Contents> run(Side side, const Contents& with_inputs, Effort& effort,
                              sim::Observer* observer = nullptr) const;
  std::optional<explain::Trace> trace(Side side, Effort& effort,
                                      std::optional<explain::BlockId> only_block = {}) const;

  bool is_right(const Contents& results) const;
  // As a check would give them for one buffer.
  std::vector<Finding> findings_in(const Contents& results, std::size_t buffer) const;
  explain::Output output(const Contents& results, std::size_t buffer) const;
  std::string description() const { return describe_trial(problem_, trial); }

  const Trial trial;
  const std::vector<Argument> buffers;
  Contents inputs;
  Contents expected;
  Contents from_reference;  // The same, unless those were saved or come from Problem::against.

 private:
  explain::Array array_of(std::size_t buffer, const Bytes& contents) const;
  std::optional<Contents> run_on(TrialSimulator& bench, Side side, Effort& effort,
                                 explain::Recorder* recorder) const;
  TrialSimulator bench_for(Side side, const Contents& with_inputs, const Effort& effort) const;

  const Problem& problem_;
  const LoadedFiles& files_;
  const DeviceProperties card_;
};

}  // namespace labrun
