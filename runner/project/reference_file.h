// The file of --against, which gives the right answers in place of the baseline.
#pragma once

#include "compile/source.h"
#include "course/problem.h"

namespace labrun {

// If the file has no `solve`, or is the baseline's own, this adds one that calls the function with
// the same parameters. Throws an Error that says what to write if there is not just one such.
Source as_reference(Source file, const Source& baseline, const Problem& problem);

}  // namespace labrun
