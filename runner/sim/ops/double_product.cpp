// mma in double precision, which rounds as a chain of fused multiply-adds does.
#include <cmath>

#include "sim/ops/fragment.h"
#include "sim/ops/lanewise.h"

namespace labrun::sim {
namespace {

// `variant` is k. Each register of A holds 8 by 4 elements, one for each lane, and each of B 4 by
// 8. Each pair of C's holds 8 by 8.
void multiply_doubles(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  if (!is_whole_warp(warp, instruction, lanes)) {
    return;
  }
  const std::size_t stacked = instruction.writes.size() / 2;
  const std::span a = std::span(instruction.reads).first(stacked * instruction.variant / 4);
  const std::span b = std::span(instruction.reads).subspan(a.size());
  const std::span c = b.subspan(instruction.variant / 4);
  std::array<std::array<Row, 2>, 4> results;
  std::array<BitMark, 4> marks;
  for (unsigned index = 0; index < c.size(); ++index) {
    for (unsigned lane = 0; lane < warp_size; ++lane) {
      const auto value = [&](const Slot& slot, unsigned holder) {
        const Mark mark = warp.marks.of(slot, lane_bit[holder]);
        marks.at(index).add(lane, mark.lanes != 0 ? ~0U : 0, mark.origin);
        return get<double>(&warp.rows[slot.row], holder);
      };
      double sum = value(c[index], lane);
      for (unsigned k = 0; k < instruction.variant; ++k) {
        sum = std::fma(value(a[k / 4 * stacked + index / 2], lane / 4 * 4 + k % 4),
                       value(b[k / 4], (lane % 4 * 2 + index % 2) * 4 + k % 4), sum);
      }
      put(results.at(index).data(), lane, sum);
    }
  }
  for (std::size_t index = 0; index < 2 * c.size(); ++index) {
    const RowIndex row = instruction.writes[index / 2].row + index % 2;
    warp.rows[row] = results.at(index / 2)[index % 2];
    warp.marks.set_bits(row, all_lanes, marks.at(index / 2));
  }
  warp.count(instruction, &Counters::tensor_instructions);
  warp.count(instruction, &Counters::tensor_flops, std::uint64_t{instruction.flops} * warp_size);
}

}  // namespace

void decode_double_product(Decoder& decoder) {
  Instruction& out = decoder.out;
  take_whole_warp(decoder);
  decoder.ignore({"row", "col", "f64", "rn"});
  const std::uint32_t shape = decoder.take_one({"m8n8k4", "m16n8k4", "m16n8k8", "m16n8k16"});
  const std::size_t stacked = shape == 0 ? 1 : 2;
  out.variant = 2U << std::max(shape, 1U);
  decoder.write_members(0, ptx::f64);
  for (std::size_t operand = 1; operand <= 3; ++operand) {
    decoder.read_members(operand, ptx::f64);
  }
  decoder.require(out.writes.size() == 2 * stacked &&
                  out.reads.size() == (stacked + 1) * out.variant / 4 + 2 * stacked);
  out.flops = static_cast<std::uint16_t>(4 * stacked * out.variant);
  out.handler = multiply_doubles;
}

}  // namespace labrun::sim
