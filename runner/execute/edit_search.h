// Looks for a one-place change to the student's kernel that makes every output right.
#pragma once

#include "execute/value_case.h"
#include "explain/edits.h"

namespace labrun {

// At most one for each line. Each makes `failing` right, and all of `others`, of which there is at
// least one. The trace is the student's on `failing`.
std::vector<explain::Edit> mending_edits(const ValueCase& failing, const explain::Trace& trace,
                                         const std::vector<const ValueCase*>& others,
                                         const std::vector<SourceLine>& suspects, Effort& effort);

}  // namespace labrun
