// What loads, stores and atomics share.
#pragma once

#include "sim/code/decoder.h"
#include "sim/machine/access_groups.h"

namespace labrun::sim {

// Takes a memory order such as .acquire, and its scope. Returns whether there was an order.
bool take_memory_order(Decoder& decoder);

// Whether this run lets loads of the location have old values: see checks/stale_values.h.
bool keeps_old_values(const Warp& warp, const Instruction& instruction, const Access& access);

// After a strong load has filled its registers, and before the race detector sees it.
void note_strong_load(Warp& warp, const Instruction& instruction, const Access& access);

// Shows an access to the race detector. `unchanged` are the lanes that wrote what was there
// already.
void check_access(Warp& warp, const Instruction& instruction, const Access& access, Touch touch,
                  LaneMask unchanged);

// Shows a load or a store to whichever is at work: the race detector, or the tally.
void note_access(Warp& warp, const Instruction& instruction, const Access& access, Touch touch,
                 LaneMask unchanged = 0);

// Notes that lanes have changed memory: others may be waiting for that, and inputs must not change.
void note_change(Warp& warp, const Instruction& instruction, const Access& access,
                 LaneMask changed);

// Gives lanes whose address was illegal a result that causes no further findings.
void spoil_results(Warp& warp, const Instruction& instruction, LaneMask lanes);

}  // namespace labrun::sim
