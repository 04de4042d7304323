// Branches, exits and barriers.
#include "sim/machine/block.h"
#include "sim/ops/lanewise.h"

namespace labrun::sim {
namespace {

void branch(Warp& warp, const Instruction& instruction, LaneMask taken) {
  const bool diverges = taken != 0 && taken != warp.lanes;
  warp.machine.notify_in_detail<&Observer::on_branch>(warp, instruction, taken);
  if (diverges) {
    warp.divert(taken, instruction.targets[0], warp.context);
  }
  warp.jump(instruction.targets[taken != 0 && !diverges ? 0 : 1]);
}

void branch_by_index(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  warp.machine.unwritten.doubt_use(warp.marks.of(instruction.reads[0], lanes),
                                   warp.site(instruction), "decides a branch");
  std::map<std::uint32_t, LaneMask> takers;
  for (const unsigned lane : Lanes{lanes}) {
    takers[instruction.targets[std::min<std::size_t>(warp.rows[instruction.operands[0]][lane],
                                                     instruction.targets.size() - 1)]] |=
        lane_bit[lane];
  }
  warp.machine.notify_in_detail<&Observer::on_branch>(warp, instruction, takers.begin()->second);
  for (const auto& [target, group] : takers) {
    warp.divert(group, target, warp.context);
  }
  warp.switch_path();
}

void decode_branch(Decoder& decoder) {
  Instruction& out = decoder.out;
  const bool is_guarded = !decoder.source().guard.empty();
  decoder.take("uni");
  out.flow = Flow::branch;
  if (decoder.take("idx")) {
    decoder.require(!is_guarded);
    decoder.read(0, ptx::b32);
    out.targets = decoder.symbols().branch_targets(decoder.operand(1).name, decoder.source().scope);
    out.handler = branch_by_index;
  } else {
    out.targets = decoder.symbols().branch_targets(decoder.operand(0).name, decoder.source().scope);
    out.handler = is_guarded ? branch : jump;
    out.counted = is_guarded;
  }
  decoder.require(out.targets.size() == 1 || (!out.targets.empty() && !out.reads.empty()));
}

void decode_exit(Decoder& decoder) {
  decoder.out.flow = Flow::leave;
  decoder.out.handler = end_threads;
}

void decode_trap(Decoder& decoder) {
  decoder.out.flow = Flow::leave;
  decoder.out.handler = [](Warp& warp, const Instruction& instruction, LaneMask lanes) {
    warp.fail(FindingKind::assertion, instruction, first_lane(lanes),
              "aborts here. If this line synchronises the whole grid, launch the kernel with "
              "cudaLaunchCooperativeKernel.");
    warp.machine.stopped = true;
    warp.interrupt();
  };
}

void decode_sleep(Decoder& decoder) {
  decoder.take_type();
  decoder.out.handler = do_nothing;
}

// A launch never starts before the one that it follows has ended, so there is nothing to wait for.
void decode_grid_dependence(Decoder& decoder) {
  decoder.take_one({"wait", "launch_dependents"});
  decoder.out.handler = do_nothing;
}

// The operands are the barrier's number, the count of threads (0 for all), and the vote.
void arrive(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const unsigned lane = first_lane(lanes);
  warp.count(instruction, &Counters::barriers);
  if (instruction.variant >= counts_votes) {
    warp.machine.unwritten.doubt_use(warp.marks.of(instruction.reads[2], lanes),
                                     warp.site(instruction), "is a vote at a barrier");
  }
  warp.block.arrive(
      warp, instruction,
      {.barrier = warp.rows[instruction.operands[0]][lane] % barriers_per_block,
       .warps = warp.rows[instruction.operands[1]][lane] / warp_size,
       .lanes = lanes,
       .votes = instruction.variant >= counts_votes ? warp.rows[instruction.operands[2]][0] : 0,
       .waits = instruction.variant != goes_on});
  warp.switch_path();
}

void decode_barrier(Decoder& decoder) {
  if (decoder.take("warp")) {
    decode_warp_barrier(decoder);
    return;
  }
  if (decoder.take("cluster")) {
    decode_cluster_barrier(decoder);
    return;
  }
  Instruction& out = decoder.out;
  decoder.take("cta");
  out.aligned = decoder.take("aligned") || decoder.opcode() == "bar";
  const bool votes = decoder.take("red");
  out.variant = decoder.take_one({"sync", "arrive", "popc", "and", "or"});
  decoder.require(votes == (out.variant >= counts_votes));
  std::size_t index = 0;
  if (votes) {
    decoder.write(index++, decoder.take_type());
  }
  decoder.read(index++, ptx::b32);
  if (index + (votes ? 1 : 0) < decoder.operand_count()) {
    decoder.read(index++, ptx::b32);
  } else {
    out.reads.push_back(decoder.symbols().linker().constant(0, false));
  }
  if (votes) {
    decoder.read(index, ptx::pred);
  }
  out.spread = Spread::handler;
  out.handler = arrive;
}

}  // namespace

void end_threads(Warp& warp, const Instruction& /*instruction*/, LaneMask lanes) {
  warp.exit(lanes);
  complete_collectives(warp);
  warp.switch_path();
}

void jump(Warp& warp, const Instruction& instruction, LaneMask /*lanes*/) {
  warp.jump(instruction.targets[0]);
}

std::span<const Opcode> control_opcodes() {
  static constexpr Opcode opcodes[] = {{"bra", decode_branch},
                                       {"brx", decode_branch},
                                       {"exit", decode_exit},
                                       {"trap", decode_trap},
                                       {"brkpt", decode_trap},
                                       {"nanosleep", decode_sleep},
                                       {"bar", decode_barrier},
                                       {"barrier", decode_barrier},
                                       {"griddepcontrol", decode_grid_dependence}};
  return opcodes;
}

}  // namespace labrun::sim
