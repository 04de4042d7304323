// What loads, stores and atomics share.
#pragma once

#include "sim/code/decoder.h"
#include "sim/machine/access_groups.h"

namespace labrun::sim {

// Takes a memory order such as .acquire, and its scope. Returns whether there was an order.
bool take_memory_order(Decoder& decoder);

inline void note_access(Warp& warp, const Instruction& instruction, const Access& access,
                        Touch touch, LaneMask unchanged = 0) {
  warp.machine.notify<&Observer::on_access>(warp, instruction, access, touch, unchanged);
}

// Notes that lanes have changed memory: others may be waiting for that, and inputs must not change.
void note_change(Warp& warp, const Instruction& instruction, const Access& access,
                 LaneMask changed);

// Gives lanes whose address was illegal a result that causes no further findings.
void spoil_results(Warp& warp, const Instruction& instruction, LaneMask lanes);

}  // namespace labrun::sim
