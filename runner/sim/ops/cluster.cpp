// The barrier of a cluster, and addresses in the shared memory of its other blocks.

#include "sim/ops/lanewise.h"
#include "sim/ops/mbarrier.h"
#include "sim/ops/memory.h"

namespace labrun::sim {
namespace {

void arrive_in_cluster(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  if (const LaneMask again = lanes & warp.owes_cluster_wait; again != 0) {
    abort_lane(warp, FindingKind::barrier_divergence, instruction, first_lane(again),
               "arrives at the cluster's barrier a second time, with no wait in between. Each "
               "barrier.cluster.arrive needs its barrier.cluster.wait.");
    return;
  }
  Cluster& cluster = warp.block.cluster;
  warp.count(instruction, &Counters::barriers);
  warp.machine.notify<&Observer::on_mbarrier>(warp, instruction, lanes, cluster.barrier,
                                              BarrierUse::arrive);
  warp.at_cluster_barrier |= lanes;
  warp.owes_cluster_wait |= lanes;
  cluster.open_barrier_if_ready();
  warp.switch_path();
}

void wait_for_cluster(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  if (const LaneMask early = lanes & ~warp.owes_cluster_wait; early != 0) {
    abort_lane(warp, FindingKind::barrier_divergence, instruction, first_lane(early),
               "waits at the cluster's barrier and has not arrived at it, so it never opens. Put "
               "barrier.cluster.arrive first, in every thread.");
    return;
  }
  const LaneMask waiting = lanes & warp.at_cluster_barrier;
  if (const LaneMask passing = lanes & ~waiting; passing != 0) {
    warp.owes_cluster_wait &= ~passing;
    warp.machine.notify<&Observer::on_mbarrier>(warp, instruction, passing,
                                                warp.block.cluster.barrier, BarrierUse::pass);
  }
  if (waiting != 0) {
    warp.wait_to_repeat(waiting, Wait::cluster);
  }
  warp.switch_path();
}

// A rank that the cluster lacks gives an address that is an error only once it is used.
void map_address(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  constexpr std::uint64_t last_rank = 15;
  for (const unsigned lane : Lanes{lanes}) {
    const auto rank =
        static_cast<unsigned>(std::min(read_lane(warp, instruction.reads[1], lane), last_rank));
    write_lane(warp, instruction.writes[0], lane,
               in_block(warp, read_lane(warp, instruction.reads[0], lane), rank));
  }
}

void rank_of_address(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  for (const unsigned lane : Lanes{lanes}) {
    const std::uint32_t step = warp.grid.image.maps_blocks
                                   ? warp.rows[instruction.operands[0]][lane] / block_address_step
                                   : 0;
    write_lane(warp, instruction.writes[0], lane, step == 0 ? warp.block.rank : step - 1);
  }
}

void decode_map_address(Decoder& decoder) {
  decoder.take_space();
  const ptx::Type type = decoder.take_type();
  decoder.operands(type, {type, ptx::b32});
  decoder.out.handler = map_address;
}

void decode_rank_of_address(Decoder& decoder) {
  decoder.take_space();
  decoder.operands(ptx::b32, {decoder.take_type()});
  decoder.out.handler = rank_of_address;
}

}  // namespace

void decode_cluster_barrier(Decoder& decoder) {
  Instruction& out = decoder.out;
  decoder.take("aligned");
  if (!take_memory_order(decoder)) {
    out.acquires = out.releases = true;
  }
  out.spread = Spread::handler;
  out.handler = decoder.take_one({"arrive", "wait"}) == 0 ? arrive_in_cluster : wait_for_cluster;
}

std::span<const Opcode> cluster_opcodes() {
  static constexpr Opcode opcodes[] = {{"mapa", decode_map_address},
                                       {"getctarank", decode_rank_of_address}};
  return opcodes;
}

}  // namespace labrun::sim
