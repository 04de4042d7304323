// Memory of any size that holds only the few pages which are touched. It is for running some blocks
// of a launch that is too large to run whole.
#pragma once

#include "sim/machine/region.h"

namespace labrun::sim {

// Turns an offset in the whole buffer into a position in the region's data.
std::uint32_t bring_in_page(Region& region, std::uint32_t offset);

// From now on, nothing is known of what a range holds. A paged region is forgotten whole.
void forget(Region& region, std::size_t first, std::size_t bytes);

}  // namespace labrun::sim
