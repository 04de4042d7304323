// Runs one trial on the simulator, and compares its outputs with the reference's.
#pragma once

#include <future>
#include <string>

#include "execute/executable.h"
#include "execute/trial_simulator.h"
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

struct ReferenceRun {
  Contents outputs;
  std::uint64_t instructions = 0;
};

// The right outputs: those saved with the trial, or else from the problem's `against`, or else from
// its reference. Throws Error if that file fails.
ReferenceRun run_reference(const Problem& problem, const Trial& trial, const Contents& inputs,
                           const Executable& reference, const sim::Conditions& limits);

// A trial's inputs, and what the reference makes of them. On a large trial the reference runs on
// another thread, and nothing else may use it until that is over.
class ExpectedCase {
 public:
  // Throws Unsupported.
  ExpectedCase(const Problem& problem, const Trial& trial, const Executable& reference,
               sim::Conditions limits = {});
  ExpectedCase(const ExpectedCase&) = delete;

  const ReferenceRun& run() const { return run_.get(); }

  Contents inputs;

 private:
  std::shared_future<ReferenceRun> run_;
};

struct CaseRun {
  TrialReport report;
  sim::Doubts doubts;
  std::uint64_t instructions = 0;  // Of all kernels, the reference's too.
};

// In check mode this runs the checked build, and runs it again under other conditions for as long
// as it passes and leaves a doubt. In run mode it runs the optimised build. Throws Unsupported.
// `expected` is made here unless it is given.
CaseRun run_on_simulator(const Problem& problem, const Trial& trial, const LoadedFiles& files,
                         sim::Mode mode, const sim::Conditions& conditions,
                         const ExpectedCase* expected = nullptr);

}  // namespace labrun
