// Looks for the faults that only a large size shows, without running the whole timed case.
#pragma once

#include "execute/simulated_trial.h"

namespace labrun {

// The report has the first fault, with its case, and the kernels that ran whole. What labrun cannot
// afford or cannot follow is passed over. With `only_case`, that takes the place of all others.
TrialReport check_larger_cases(const Problem& problem, std::uint64_t seed,
                               const std::optional<Case>& only_case, const LoadedFiles& files,
                               const DeviceProperties& card);

}  // namespace labrun
