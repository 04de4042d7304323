// Looks for inputs that reach the branches which a new problem's cases leave out. Without such a
// case, deleting the branch would pass as an optimisation.
#pragma once

#include "execute/simulated_trial.h"
#include "project/grader_draft.h"
#include "project/phrases.h"

namespace labrun {

// Adds a named case for each that it finds, and returns the rest as "FILE:LINE: TEXT". The source
// is the student of `files`, and `bench` is the problem as that file sees it. The work is limited
// by a count of instructions, so the cases are the same on every machine. Call it in a Child.
Words reach_branches(GraderDraft& draft, const Source& source, const Problem& bench,
                     const LoadedFiles& files);

}  // namespace labrun
