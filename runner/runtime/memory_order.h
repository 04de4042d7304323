// The order that memory asks of the work which uses it: after its allocation, before its release,
// and never beside the host.
#pragma once

#include <cstdint>

#include "runtime/memory_map.h"
#include "runtime/stream_order.h"

namespace labrun::runtime {

// Notes the memory that a new step names, which for a kernel is what its arguments point into.
// A Fault if the step does not wait for the cudaMallocAsync that made it.
void note_uses(MemoryMap& memory, const Step& step, std::uint32_t index,
               const StreamOrder::Progress& before);

// From now on the host must wait for this kernel before it touches those bytes.
void note_footprint(MemoryMap& memory, const Step& step, Footprint footprint);

// A Fault unless all work that uses the region is in `done`.
void require_unused(const Region& region, const StreamOrder::Progress& done, bool in_stream);

// A Fault if the host's access conflicts with work that is not in `done`.
void require_no_transit(const Region& region, const StreamOrder::Progress& done, Address address,
                        std::size_t bytes, bool reads);

}  // namespace labrun::runtime
