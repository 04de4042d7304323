// What the instructions that report to an mbarrier share with those that work on one.
#pragma once

#include "sim/code/decoder.h"
#include "sim/machine/access_groups.h"
#include "sim/machine/cluster.h"

namespace labrun::sim {

// The generic address in the two reads from `first` on: see Decoder::read_whole_address.
Address whole_address(const Warp& warp, const Instruction& instruction, std::size_t first,
                      unsigned lane);

// The same place in the shared memory of another block of the cluster, or of this one.
Address in_block(const Warp& warp, Address shared, unsigned rank);

// These report what is wrong and stop the machine, since threads would wait for what is left
// undone.
void abort_lane(Warp& warp, FindingKind kind, const Instruction& instruction, unsigned lane,
                const std::string& what);
bool has_known_operands(Warp& warp, const Instruction& instruction, LaneMask lanes,
                        std::size_t reads);
// Null after a finding.
Mbarrier* mbarrier_at(Warp& warp, const Instruction& instruction, unsigned lane, Address address);
// The one at the same place in a given block of the cluster.
Mbarrier* mbarrier_in(Block& block, Warp& warp, const Instruction& instruction, unsigned lane,
                      Address address);

// cp.async.mbarrier.arrive, after those first modifiers.
void decode_arrival_of_copies(Decoder& decoder);

}  // namespace labrun::sim
