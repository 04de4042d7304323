// A program that times a kernel launches it hundreds of times on the same data. Once a launch has
// left all memory as it was, the same launch on the same memory can do nothing new, and is skipped.
#pragma once

#include <cstdint>
#include <optional>

#include "sim/machine/machine.h"

namespace labrun::sim {

class RepeatedLaunches {
 public:
  explicit RepeatedLaunches(Machine& machine) : machine_(machine) {}

  // Call these two around every step. `previous` is the step before it, if there is one.
  bool can_skip(const Step& step, const Step* previous);
  void note_run();

 private:
  std::size_t digest_of_memory() const;

  Machine& machine_;
  std::uint64_t repeats_ = 0;
  std::uint64_t executed_before_ = 0;  // These three are of the step that ran last.
  std::uint64_t prints_before_ = 0;
  std::optional<std::size_t> digest_before_;
  std::optional<std::size_t> resting_digest_;  // Of memory that this launch leaves as it is.
};

}  // namespace labrun::sim
