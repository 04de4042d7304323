// Sorts the simulator's instructions by how values pass through them.
#pragma once

#include "explain/trace.h"

namespace labrun::explain {

// An instruction that is not listed here is Kind::unknown.
Operation operation_of(const sim::Program& program, const sim::Instruction& instruction);

Fragment fragment_of(const sim::Layout& layout, std::size_t first_register);

}  // namespace labrun::explain
