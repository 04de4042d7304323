// Which bits of a warp's registers hold values that nothing has written.
#pragma once

#include <vector>

#include "sim/machine/region.h"

namespace labrun::sim {

// The lanes of a register that hold an unwritten value, and where one of those came from.
struct Mark {
  LaneMask lanes = 0;
  Origin origin = is_written;
};

// The same bit by bit, since a mask or a shift may yet drop the part that is unwritten.
struct BitMark : Mark {
  Row written{};  // In the marked lanes, the bits that are sound all the same.

  std::uint32_t unwritten_bits(unsigned lane) const {
    return has_lane(lanes, lane) ? ~written[lane] : 0;
  }

  void add(unsigned lane, std::uint32_t bits, Origin from) {
    if (bits != 0) {
      written[lane] = ~(unwritten_bits(lane) | bits);
      origin = lanes != 0 && origin != after_error ? origin : from;
      lanes |= lane_bit[lane];
    }
  }
};

// One warp's marks. A warp that has none, as in nearly all correct code, pays nothing for them.
class RegisterMarks {
 public:
  bool any() const { return any_; }

  void clear() {
    any_ = false;
    marks_.clear();
  }

  Mark of(RowIndex row, LaneMask lanes) const {
    return row < marks_.size() ? Mark{marks_[row].lanes & lanes, marks_[row].origin} : Mark{};
  }

  Mark of(const Slot& slot, LaneMask lanes) const {
    const Mark low = of(slot.row, lanes);
    const Mark high = slot.wide ? of(slot.row + 1, lanes) : Mark{};
    return {low.lanes | high.lanes, low.lanes != 0 ? low.origin : high.origin};
  }

  BitMark bits_of(RowIndex row, LaneMask lanes) const {
    const Mark mark = of(row, lanes);
    return mark.lanes != 0 ? BitMark{mark, written_[row]} : BitMark{};
  }

  std::uint32_t unwritten_bits(RowIndex row, unsigned lane) const {
    return of(row, lane_bit[lane]).lanes != 0 ? ~written_[row][lane] : 0;
  }

  void set(RowIndex row, LaneMask lanes, Mark mark) {
    if (mark.lanes != 0) {
      set_bits(row, lanes, BitMark{mark});
    } else if (row < marks_.size()) {
      marks_[row].lanes &= ~lanes;
    }
  }

  void set(const Slot& slot, LaneMask lanes, Mark mark) {
    for (RowIndex half = 0; half < (slot.wide ? 2U : 1U); ++half) {
      set(slot.row + half, lanes, mark);
    }
  }

  void set_bits(RowIndex row, LaneMask lanes, const BitMark& mark);

  // What a move from one row to another does to the marks.
  void copy(RowIndex to, RowIndex from, LaneMask lanes) {
    if (of(from, lanes).lanes != 0) {
      set_bits(to, lanes, bits_of(from, lanes));
    } else {
      set(to, lanes, {});
    }
  }

 private:
  bool any_ = false;
  std::vector<Mark> marks_;
  std::vector<Row> written_;
};

// The marks that an instruction's result will have, in its low and its high row. It may try the
// instruction out, and then puts the registers back as they were.
std::array<BitMark, 2> marks_of_result(Warp& warp, const Instruction& instruction, LaneMask lanes);

}  // namespace labrun::sim
