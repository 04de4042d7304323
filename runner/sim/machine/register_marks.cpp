#include "sim/machine/register_marks.h"

#include <algorithm>

#include "sim/machine/warp.h"

namespace labrun::sim {
namespace {

using LaneBits = std::array<std::uint64_t, warp_size>;

constexpr std::uint64_t every_bit = ~std::uint64_t{0};

std::uint64_t unwritten_bits(const Warp& warp, const Slot& slot, unsigned lane) {
  const std::uint64_t high = slot.wide ? warp.marks.unwritten_bits(slot.row + 1, lane) : 0;
  return high << 32 | warp.marks.unwritten_bits(slot.row, lane);
}

// Runs the instruction with the unwritten bits of each operand all 0 or all 1, in each combination,
// and returns the bits of the result that differ.
LaneBits bits_that_vary(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  std::vector<std::pair<RowIndex, Row>> operands;
  for (const Slot& slot : instruction.reads) {
    for (RowIndex row = slot.row; row <= slot.row + (slot.wide ? 1 : 0); ++row) {
      if (warp.marks.of(row, lanes).lanes != 0) {
        operands.emplace_back(row, warp.rows[row]);
      }
    }
  }
  const Slot& result = instruction.writes[0];
  const std::vector<Row> saved(&warp.rows[result.row],
                               &warp.rows[result.row + (result.wide ? 2 : 1)]);
  LaneBits ones{};
  LaneBits zeros{};
  for (unsigned choice = 0; choice < 1U << operands.size(); ++choice) {
    for (std::size_t index = 0; index < operands.size(); ++index) {
      const auto& [row, values] = operands[index];
      for (const unsigned lane : Lanes{lanes}) {
        warp.rows[row][lane] = merge(values[lane], has_lane(choice, unsigned(index)) ? ~0U : 0U,
                                     warp.marks.unwritten_bits(row, lane));
      }
    }
    instruction.handler(warp, instruction, lanes);
    for (const unsigned lane : Lanes{lanes}) {
      ones[lane] |= read_lane(warp, result, lane);
      zeros[lane] |= ~read_lane(warp, result, lane);
    }
    std::ranges::copy(saved, &warp.rows[result.row]);
  }
  for (const auto& [row, values] : operands) {
    warp.rows[row] = values;
  }
  std::ranges::transform(ones, zeros, ones.begin(), std::bit_and<>());
  return ones;
}

std::uint64_t halves_of(std::uint64_t bits) {
  return ((bits & 0xffff) != 0 ? 0xffffU : 0) | ((bits >> 16 & 0xffff) != 0 ? 0xffff'0000U : 0);
}

// The rules that need only the operands of one lane.
std::uint64_t bits_in_lane(const Warp& warp, const Instruction& instruction, unsigned lane) {
  const auto unwritten = [&](std::size_t index) {
    return unwritten_bits(warp, instruction.reads[index], lane);
  };
  const auto value = [&](std::size_t index) {
    return read_lane(warp, instruction.reads[index], lane);
  };
  switch (instruction.spread) {
    case Spread::select:
      return unwritten(2) != 0 ? unwritten(0) | unwritten(1) | (value(0) ^ value(1))
                               : unwritten(value(2) != 0 ? 0 : 1);
    case Spread::logic: {
      // `variant` is the value that decides the result alone: false for `and`, true for `or`.
      const auto decides = [&](std::size_t index) {
        return unwritten(index) == 0 && (value(index) != 0) == (instruction.variant != 0);
      };
      return decides(0) || decides(1) ? 0 : every_bit;
    }
    case Spread::equality: {
      const std::uint64_t width = low_bits(instruction.source_type.bits);
      const std::uint64_t unsure = (unwritten(0) | unwritten(1)) & width;
      return unsure == 0 || ((value(0) ^ value(1)) & width & ~unsure) != 0 ? 0 : every_bit;
    }
    case Spread::convert:
      return (unwritten(0) & low_bits(instruction.source_type.bits)) != 0 ? every_bit : 0;
    case Spread::pair:
      return (unwritten(0) != 0 ? 0xffff'0000U : 0) | (unwritten(1) != 0 ? 0xffffU : 0);
    default:
      break;
  }
  std::uint64_t all = 0;
  for (std::size_t index = 0; index < instruction.reads.size(); ++index) {
    all |= unwritten(index);
  }
  return instruction.spread == Spread::halves ? halves_of(all) : every_bit;
}

}  // namespace

void RegisterMarks::set_bits(RowIndex row, LaneMask lanes, const BitMark& mark) {
  if (mark.lanes == 0) {
    set(row, lanes, {});
    return;
  }
  any_ = true;
  if (row >= marks_.size()) {
    marks_.resize(row + 1);
    written_.resize(std::max<std::size_t>(written_.size(), row + 1));
  }
  marks_[row] = {merge(marks_[row].lanes, mark.lanes, lanes), mark.origin};
  commit(written_[row], mark.written, lanes);
}

std::array<BitMark, 2> marks_of_result(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  Mark operands;
  for (const Slot& slot : instruction.reads) {
    const Mark mark = warp.marks.of(slot, lanes);
    operands = {operands.lanes | mark.lanes, operands.lanes != 0 ? operands.origin : mark.origin};
  }
  const Spread spread = instruction.spread;
  const bool is_tried =
      spread == Spread::bits || spread == Spread::upwards || spread == Spread::extremes;
  const LaneBits varying =
      is_tried ? bits_that_vary(warp, instruction, operands.lanes) : LaneBits{};
  // A register's bits above its type are never read.
  const bool is_narrow = spread != Spread::extremes && instruction.type.bits != 0 &&
                         instruction.type.bytes() < 4 && !instruction.writes[0].predicate;
  std::array<BitMark, 2> marks;
  for (const unsigned lane : Lanes{operands.lanes}) {
    std::uint64_t bits = is_tried ? varying[lane] : bits_in_lane(warp, instruction, lane);
    if (spread == Spread::upwards) {
      bits |= ~bits + 1;
    } else if (spread == Spread::extremes && bits != 0) {
      bits = every_bit;
    }
    bits &= is_narrow ? low_bits(8 * instruction.type.bytes()) : every_bit;
    marks[0].add(lane, static_cast<std::uint32_t>(bits), operands.origin);
    marks[1].add(lane, static_cast<std::uint32_t>(bits >> 32), operands.origin);
  }
  return marks;
}

}  // namespace labrun::sim
