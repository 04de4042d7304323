// Runs `solve` in the interpreter against a back end, and records what it asks for as a Plan.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/device.h"
#include "runtime/failed_call.h"
#include "sim/program.h"

namespace labrun {
namespace sim {
class Observer;
}

struct SolveCall {
  std::shared_ptr<const sim::Program> program;  // From a checked or trusted build.
  std::string function;                         // Compilation::solve.
  std::vector<KernelResources> kernels;         // For judging launches; may be empty.
  std::vector<Allocation> buffers;              // Those that the arguments point at.
  std::vector<std::uint64_t> arguments;         // Addresses, and the bits of numbers.
  std::uint64_t instruction_budget = 250'000'000;
  sim::Observer* observer = nullptr;  // Sees each instruction of the host code.
};

struct SolveOutcome {
  Plan plan;
  std::vector<Finding> findings;  // Those of `solve` and those of the device.
  std::string printed;
  bool finished = false;  // `solve` returned, and all its steps have run to their end.
  // The first call that CUDA refuses while `solve` goes on, such as a launch of no blocks. It is
  // advice among the findings; blame_failed_call makes it the error if the outputs are wrong.
  std::optional<Finding> failed_call;
};

SolveOutcome run_solve(const SolveCall& call, Device& device);

}  // namespace labrun
