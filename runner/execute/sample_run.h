// Interprets `solve` at any size, with none or a few of each launch's blocks.
#pragma once

#include <map>
#include <vector>

#include "execute/executable.h"
#include "sim/machine/conditions.h"

namespace labrun {

struct LaunchShape {
  std::string kernel;
  Dim3 grid;
  Dim3 block;
  std::uint32_t dynamic_shared_bytes = 0;
  SourceLine where;

  std::uint64_t threads() const { return grid.count() * block.count(); }
  bool operator==(const LaunchShape&) const = default;
};

struct SampleRun {
  std::vector<LaunchShape> launches;
  std::vector<Finding> errors;
  // `solve` returned. It does not if host code needs the GPU's results, or does much work itself.
  bool is_complete = false;
  bool ran_out = false;  // Of the instructions or the steps that host code is allowed.
  bool has_steps = false;
  std::map<SourceLine, std::uint64_t> instructions;  // As Simulator::launches has them.
  bool threads_signal = false;                       // As Doubts::order.
  sim::Narrowing narrowed;
};

SampleRun run_sample(const Problem& problem, const Trial& trial, const Executable& reference,
                     const Executable& student, const DeviceProperties& card, unsigned blocks);

}  // namespace labrun
