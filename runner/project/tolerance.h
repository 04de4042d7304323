// Sets a new problem's tolerances from how large the baseline's outputs are, so that a sum in
// another order passes and zeros do not, however large or small the true values.
#pragma once

#include "compile/source.h"
#include "project/grader_draft.h"

namespace labrun {

// The baseline has passed `try_baseline`. Throws Error if all that it gives is zeros.
void derive_tolerances(GraderDraft& draft, const Source& baseline);

}  // namespace labrun
