// Runs a rare instruction lane by lane.
#include "sim/ops/lanewise.h"

namespace labrun::sim {

void each_lane(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  std::array<std::uint64_t, max_scalar_operands> operands{};
  for (const unsigned lane : Lanes{lanes}) {
    for (std::size_t index = 0; index < instruction.reads.size(); ++index) {
      operands[index] = read_lane(warp, instruction.reads[index], lane);
    }
    write_lane(warp, instruction.writes[0], lane, instruction.scalar(instruction, operands.data()));
  }
}

void each_half(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  std::array<std::uint64_t, max_scalar_operands> operands{};
  for (const unsigned lane : Lanes{lanes}) {
    std::uint64_t result = 0;
    for (const unsigned shift : {0U, 16U}) {
      for (std::size_t index = 0; index < instruction.reads.size(); ++index) {
        const Slot& slot = instruction.reads[index];
        operands[index] = read_lane(warp, slot, lane) >> (slot.predicate ? 0 : shift) & 0xffff;
      }
      result |= (instruction.scalar(instruction, operands.data()) & 0xffff) << shift;
    }
    write_lane(warp, instruction.writes[0], lane, result);
  }
}

}  // namespace labrun::sim
