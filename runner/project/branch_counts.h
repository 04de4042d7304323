// Counts how often each test in a file's own code goes each way.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>

#include "model/finding.h"
#include "sim/machine/observer.h"

namespace labrun {

// A branch, or a min or a max, which is a branch in all but name.
struct BranchCount {
  SourceLine where;
  std::string text;
  std::array<std::uint64_t, 2> lanes{};  // For each way.
};

// By the instruction, and for one in a library's function by the call that leads to it.
using BranchCounts = std::map<std::pair<const void*, const void*>, BranchCount>;

// For a checked build. Assertions, and host code's tests for errors, are left out.
class BranchCounter : public sim::Observer {
 public:
  void on_branch(sim::Warp& warp, const sim::Instruction& instruction,
                 sim::LaneMask taken) override;
  void on_instruction(sim::Warp& warp, const sim::Instruction& instruction,
                      sim::LaneMask active) override;

  BranchCounts counts() const;  // Of those that went any way.

  std::uint64_t instructions = 0;

 private:
  BranchCount& count_for(const sim::Warp& warp, const sim::Instruction& instruction);

  BranchCounts counts_;  // One that is left out has no line.
};

}  // namespace labrun
