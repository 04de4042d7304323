// ptxas merges neighbouring loads and stores of shared memory into wider ones, which have other
// bank conflicts. This reads from the cubin where it has done so: a table there gives the line of
// PTX behind each machine instruction.
#pragma once

#include <map>
#include <string_view>

#include "sim/code/image.h"

namespace labrun::sim {

// `cubin` was built from `module`, with -lineinfo. Instructions that stay as they are have no
// entry.
std::map<const ptx::Instruction*, Merged> find_merged(const ptx::Module& module,
                                                      std::string_view cubin);

}  // namespace labrun::sim
