// Makes the kernels of all of a program's files ready for the simulator.
#pragma once

#include <memory>
#include <vector>

#include "native/program_build.h"
#include "native/source_files.h"
#include "sim/program.h"

namespace labrun::native {

std::shared_ptr<const sim::Program> load_kernels(const SimulatedProgram& built, SourceFiles& files);

// By the names that kernels have in that Program.
std::vector<KernelResources> resources_of(const SimulatedProgram& built);

}  // namespace labrun::native
