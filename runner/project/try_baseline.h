// Tries a baseline on the simulator before it is trusted, and completes its grader from the runs.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "compile/source.h"
#include "model/finding.h"
#include "project/grader_draft.h"
#include "project/phrases.h"
#include "support/worker_pool.h"

namespace labrun {

struct Origins {
  Source baseline;
  std::optional<Source> against;

  // The file that gives the right answers.
  const Source& reference() const { return against ? *against : baseline; }
};

struct TriedProblem {
  Problem problem;
  std::vector<Finding> faults;  // Of the reference. With any, the problem is not complete.
  bool fails_saved_case = false;
  Words unreached;  // The tests that no case takes both ways.
};

// Throws Error if the reference cannot be judged, or gives a NaN or only zeros.
TriedProblem try_baseline(GraderDraft draft, const Origins& origins, std::uint64_t seed,
                          const StepReport& report);

}  // namespace labrun
