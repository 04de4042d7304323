// Runs one trial on the simulator, and compares its outputs with the reference's.
#pragma once

#include <string>

#include "execute/executable.h"
#include "sim/simulator.h"

namespace labrun {

// Why the trial is past the simulator's limits; empty if it is not.
std::string too_large_to_simulate(const Problem& problem, const Trial& trial);

// The reference and the student's file, ready for the simulator.
class LoadedFiles {
 public:
  LoadedFiles(const Problem& problem, const Builds& reference_builds, const Builds& student_builds);

  // The student's kernels as a GPU runs them.
  const std::shared_ptr<const sim::Program>& optimised_program() const;

  const Executable reference;
  const Executable student;
  const Compilation& optimised;

 private:
  mutable std::shared_ptr<const sim::Program> optimised_program_;
};

struct CaseRun {
  TrialReport report;
  sim::Doubts doubts;
  std::uint64_t instructions = 0;  // Of all kernels, the reference's too.
};

// In check mode this runs the checked build, and runs it again under other conditions for as long
// as it passes and leaves a doubt. In run mode it runs the optimised build. Throws Unsupported.
CaseRun run_on_simulator(const Problem& problem, const Trial& trial, const LoadedFiles& files,
                         sim::Mode mode, const sim::Conditions& conditions);

}  // namespace labrun
