// Tries a baseline on the simulator, before it is trusted as a reference.
#pragma once

#include <cstdint>
#include <vector>

#include "compile/source.h"
#include "model/finding.h"
#include "project/grader_draft.h"

namespace labrun {

// The errors that need no right answer to be seen: races, overruns, outputs left unwritten and so
// on. Throws Error if it cannot be judged, or gives a NaN.
std::vector<Finding> try_baseline(const GraderDraft& draft, const Source& baseline,
                                  std::uint64_t seed);

}  // namespace labrun
