// Sets a new problem's tolerances from how large the right outputs are, so that a sum in another
// order passes and zeros do not, however large or small the true values.
#pragma once

#include "execute/simulated_trial.h"
#include "project/grader_draft.h"

namespace labrun {

// For all cases, the saved ones too. Returns false if all that the reference gives is zeros. It
// has passed `try_on_random_cases`. Both functions simulate, so call them in a Child.
bool derive_tolerances(GraderDraft& draft, const LoadedFiles& files);

// For a case with ranges of its own. Returns false if it is unfit to judge by: an output is not
// finite, or rounding the inputs another way would move it by much of its tolerance.
bool widen_tolerances(const Problem& problem, NamedCase& named, const LoadedFiles& files);

}  // namespace labrun
