// A Warp: the registers of 32 threads, and the paths that its lanes have split into.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "sim/machine/grid.h"

namespace labrun::sim {

enum class Wait : std::uint8_t { none, barrier, collective, mbarrier, cluster, warpgroup };

// Lanes that are at the same place.
struct Path {
  std::uint32_t pc = 0;
  std::uint32_t context = 0;
  LaneMask lanes = 0;
  Wait wait = Wait::none;
  unsigned barrier = 0;
  bool yielded = false;  // It has had its turn, and the warp's other paths have not.
};

// What lanes leave behind while they wait in a shuffle, a vote or a __syncwarp.
struct Exchange {
  LaneMask waiting = 0;
  Row members;  // The mask that each lane gave.
  std::array<Row, 2> values;
  BitMark unwritten;
  void (*abandon)(Warp& warp) = nullptr;  // Reports one that cannot complete, and ends it.
};

class Warp {
 public:
  enum class Turn { idle, ran, gave_way, polled };

  Warp(Block& owner, unsigned index_in_block, LaneMask threads);

  void start();

  // Runs until every lane waits or has exited, or until the other warps are due.
  Turn take_turn();

  // The running lanes go to `target`.
  void jump(std::uint32_t target) {
    next_ = code_ + target;
    if (!paths.empty()) {
      switch_path();
    }
  }

  // Takes lanes out of the running path, to go on at `pc` later. Call `switch_path` afterwards.
  void divert(LaneMask diverted, std::uint32_t pc, std::uint32_t new_context);
  void wait(LaneMask waiting, Wait reason, unsigned barrier = 0);
  // The same, and they run the instruction again when they are woken.
  void wait_to_repeat(LaneMask waiting, Wait reason, unsigned barrier = 0);
  void exit(LaneMask exiting);

  // Lets the earliest lanes that can run go on, together with all that are at the same place.
  void switch_path();

  // Notes an access that changed nothing. Lanes that repeat one are waiting for someone else.
  void note_poll(const Instruction& instruction, std::uint32_t position);
  void note_progress();

  // Readies a routine's registers and local memory for lanes that are about to run it.
  void enter(const Context& callee, LaneMask entering);

  void pass(const Instruction& instruction) { next_ = &instruction + 1; }
  // Runs one instruction, which need not be the next, through its handler.
  void run_plainly(const Instruction& instruction) {
    pass(instruction);
    const LaneMask active = active_in(instruction);
    if (active != 0 || instruction.flow == Flow::branch) {
      instruction.handler(*this, instruction, active);
    }
  }
  LaneMask active_in(const Instruction& instruction) const {
    return instruction.guard == Instruction::unguarded
               ? lanes
               : lanes & (rows[instruction.guard][0] ^ instruction.guard_flip);
  }
  const Instruction* next() const { return next_; }
  bool is_running() const { return running_; }

  std::uint32_t pc() const { return static_cast<std::uint32_t>(next_ - code_); }
  ThreadId thread(unsigned lane) const { return first_thread_ + lane; }
  Site site(const Instruction& instruction) const { return site(instruction, context); }
  Site site(const Instruction& instruction, std::uint32_t in_context) const {
    return instruction.site != 0 ? instruction.site : grid.contexts[in_context].site;
  }
  // The same, but for a line in one of the student's headers that of the call which led there.
  Site outer_site(const Instruction& instruction) const { return outer_site(instruction, context); }
  Site outer_site(const Instruction& instruction, std::uint32_t in_context) const;
  Site current_site() const { return site(next_ == code_ ? *next_ : next_[-1]); }

  // Reports an error of one lane. `what` continues a sentence that begins with the thread's name.
  void fail(FindingKind kind, const Instruction& instruction, unsigned lane,
            const std::string& what);

  void count(const Instruction& instruction, std::uint64_t Counters::*counter,
             std::uint64_t amount = 1) {
    machine.notify_in_detail<&Observer::on_count>(*this, instruction, counter, amount);
  }

  // Ends the turn after the current instruction.
  void interrupt() { running_ = false; }

  // The same, and lets the other resident blocks have a turn.
  void give_way() {
    gave_way_ = true;
    interrupt();
  }

  // Whether a lane's wait for all but its latest groups of cp.async copies covers this group.
  bool wait_covers(unsigned lane, std::uint32_t group, std::uint32_t groups_left) const {
    return open_copy_group[lane] - group > groups_left;
  }

  Row* rows = nullptr;
  LaneMask lanes = 0;  // Those of the running path.
  std::uint32_t context = 0;
  RegisterMarks marks;

  Machine& machine;
  Grid& grid;
  Block& block;
  const unsigned index;
  const LaneMask existing;
  LaneMask live = 0;
  LaneMask carry = 0;
  LaneMask has_tried = 0;           // Their latest try at an mbarrier has failed.
  LaneMask at_cluster_barrier = 0;  // They have arrived in its current phase.
  LaneMask owes_cluster_wait = 0;
  std::uint32_t registers_asked = 0;  // By setmaxnreg.
  std::uint64_t clock = 0;
  std::vector<Path> paths;  // All but the running one.
  Region stack;             // By depth of recursion, then by lane: Image::frame_bytes each.
  std::map<std::uint32_t, std::vector<Row>> saved_rows;  // By the context of a recursive call.
  Row open_copy_group{};  // Each lane numbers its groups of cp.async copies.
  Exchange exchange;
  Notes notes;

 private:
  template <bool observed>
  std::int64_t execute(std::int64_t most);
  bool is_earlier(const Path& first, const Path& second) const;
  void fill_special(const SpecialRow& special);
  void report_timeout();

  const Instruction* code_;
  const Instruction* next_;
  bool running_ = false;
  bool polled_ = false;
  bool gave_way_ = false;
  ThreadId first_thread_ = 0;
  std::vector<Row> register_file_;
  std::array<std::uint64_t, 4> recent_polls_{};
  std::uint64_t last_poll_ = 0;
  unsigned poll_count_ = 0;
};

inline std::uint64_t read_lane(const Warp& warp, const Slot& slot, unsigned lane) {
  const Row* rows = &warp.rows[slot.row];
  return slot.predicate ? std::uint64_t{get<bool>(rows, lane)}
         : slot.wide    ? get<std::uint64_t>(rows, lane)
                        : get<std::uint32_t>(rows, lane);
}

inline void write_predicate(Warp& warp, RowIndex row, LaneMask truth, LaneMask lanes) {
  warp.rows[row][0] = merge(warp.rows[row][0], truth, lanes);
}

inline void write_lane(Warp& warp, const Slot& slot, unsigned lane, std::uint64_t value) {
  if (slot.predicate) {
    write_predicate(warp, slot.row, value != 0 ? all_lanes : 0, lane_bit[lane]);
  } else if (slot.wide) {
    put(&warp.rows[slot.row], lane, value);
  } else {
    put(&warp.rows[slot.row], lane, static_cast<std::uint32_t>(value));
  }
}

inline std::uint64_t low_bits(unsigned count) {
  return count >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

// A value of the type, extended to 64 bits by its sign or by zeros.
inline std::uint64_t extended(std::uint64_t bits, ptx::Type type) {
  const std::uint64_t mask = low_bits(type.bits);
  return type.is_signed() && (bits >> (type.bits - 1) & 1) != 0 ? bits | ~mask : bits & mask;
}

}  // namespace labrun::sim
