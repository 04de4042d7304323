// Turns this process into the user's program, with labrun's runtime inside it.
#pragma once

#include <string>
#include <vector>

#include "native/program_build.h"
#include "native/run_log.h"

namespace labrun::native {

// `words` are those for `main`. The process ends as the program does.
[[noreturn]] void become_simulated_program(const SimulatedProgram& built, const RunRequest& request,
                                           const Toolchain& tools, std::vector<char*> words,
                                           RunOutcome& outcome);

}  // namespace labrun::native
