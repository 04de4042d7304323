// Which instructions of an Image each one needs: for its operands, and to be reached at all.
#pragma once

#include <vector>

#include "sim/code/image.h"

namespace labrun::sim {

// All are indices into Image::code.
struct Dependences {
  std::vector<std::uint32_t> operands;  // Those that may have made its first operand, or its guard.
  std::vector<std::uint32_t> values;    // The same for the other operands: what a store stores.
  std::vector<std::uint32_t> branches;  // Those that decide whether, or how often, it runs.
};

// Only the entry point is followed in detail. Its calls and all other functions need each other.
std::vector<Dependences> dependences_in(const Image& image);

}  // namespace labrun::sim
