// Where a kernel's shared variables lie.
#pragma once

#include <map>

#include "sim/code/loaded_program.h"

namespace labrun::sim {

// Gives a slot and an address to every shared variable that `entry` can reach, and notes in the
// Image which of Hopper's features that code uses. Returns the slots.
std::map<const ptx::Variable*, std::uint32_t> lay_out_shared(const Program& program,
                                                             const ptx::Function& entry,
                                                             Image& image);

}  // namespace labrun::sim
