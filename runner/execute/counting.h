// Counts what the optimised kernels do in one trial, whether or not the output is right.
#pragma once

#include "execute/simulated_trial.h"

namespace labrun {

// The report also has the counts of only that work which reaches an output, and says if host code
// has done the kernels' job. Throws Unsupported.
TrialReport count_on_simulator(const Problem& problem, const Trial& trial, const LoadedFiles& files,
                               const DeviceProperties& card, int traced_line = 0);

}  // namespace labrun
