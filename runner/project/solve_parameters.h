// Reads the parameters of a file's `solve`, for a problem that has no grader yet.
#pragma once

#include <vector>

#include "compile/compiler.h"
#include "course/problem.h"

namespace labrun {

// From the debug information of a checked build, in which the compiler has resolved every typedef
// and laid out every struct. A buffer's shape is 0 as yet. Throws an Error that says what to write,
// if there is no `solve` or labrun cannot call it.
std::vector<Argument> parameters_of_solve(const Source& source, const Compilation& checked);

}  // namespace labrun
