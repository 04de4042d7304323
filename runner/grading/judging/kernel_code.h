// A hash of what a file's kernels compile to, which no change of names, comments or layout alters.
#pragma once

#include <string>

#include "compile/compiler.h"

namespace labrun::grading {

// Of an optimised build. Empty if the code is so short that honest answers would agree.
std::string kernel_code_of(const Compilation& optimised);

// Whether a file adds enough statements to the starter for agreement to mean anything.
bool adds_enough(const Source& source, const Source& starter);

}  // namespace labrun::grading
