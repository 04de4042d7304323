// How TMA feeds a kernel, for a terminal and as JSON: its tiles as they lie in shared memory, and
// the order in which its warps take the stages of the ring.
#pragma once

#include "model/profile.h"
#include "report/terminal.h"
#include "support/json.h"

namespace labrun {

// Adds nothing if the kernel has no TMA copy.
void add_ring_pictures(Page& page, const RingProfile& ring);

Json ring_json(const RingProfile& ring);

}  // namespace labrun
