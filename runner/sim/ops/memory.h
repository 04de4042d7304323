// What loads, stores and atomics share.
#pragma once

#include "sim/code/decoder.h"
#include "sim/machine/access_groups.h"

namespace labrun::sim {

// Takes a memory order such as .acquire, and its scope. Returns whether there was an order.
bool take_memory_order(Decoder& decoder);

// Takes .add or another operation of an atomic, and returns a number for `atomic_result`.
std::uint32_t take_atomic_operation(Decoder& decoder);
// What the memory holds afterwards. `replacement` is for a compare-and-swap.
std::uint64_t atomic_result(std::uint32_t operation, ptx::Type type, bool flush, std::uint64_t old,
                            std::uint64_t operand, std::uint64_t replacement = 0);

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
