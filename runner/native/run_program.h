// Builds a user's whole program and runs it natively. Nothing confines it: it can do all that its
// user can. So it is only for `labrun run`, and never for a file that someone else has handed in.
#pragma once

#include "native/request.h"

namespace labrun::native {

// Returns the exit status of `labrun run`. Throws Error if the program cannot be built.
int run_program(const RunRequest& request);

}  // namespace labrun::native
