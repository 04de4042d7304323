// What the wrong elements of an output have in common.
#pragma once

#include "explain/array.h"

namespace labrun::explain {

// Sentences that hold for every element with this mark; empty if none does. `block_threads` is the
// size of the blocks that wrote the output, or 0.
std::string pattern_of(const Output& output, char mark, std::size_t block_threads);

// Whether each wrong element is no further off than rounding to a narrower type would leave it.
bool is_nearly_right(const Output& output);

}  // namespace labrun::explain
