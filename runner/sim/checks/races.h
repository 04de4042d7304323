// Finds pairs of accesses to one location, at least one a write, that nothing puts in order. It
// reasons from synchronisation alone, so it sees a race whichever access happened to come first.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "sim/checks/footprints.h"
#include "sim/checks/ordering.h"
#include "sim/checks/stale_values.h"

namespace labrun::sim {

class Stamper;

inline bool is_write(Touch touch) {
  return touch == Touch::write || touch == Touch::flag_write;
}

class RaceDetector final : public Observer {
 public:
  // A step that begins later than this starts the clock again, and so has most of its range.
  static constexpr Time latest_start = 1 << 30;

  explicit RaceDetector(Machine& machine, Time now = 1);

  // Returns the new time.
  Time tick() {
    if (++now_ == 0) [[unlikely]] {
      refuse_long_launch();
    }
    return now_;
  }
  Time now() const { return now_; }
  // Brings the cells of a region up to date.
  void settle(const Warp& warp, Region& region) const;
  // What TMA does to global memory counts as an access of the thread that asks for it. A copy or a
  // fill has no warp.
  void check_global(const Warp* warp, const Stamp& stamp, Range range);
  // A copy, a fill or a library's work, which can race only with steps in other streams.
  void transfer(Range range, Touch touch, Site site);

  // Brackets each step of a Plan. Steps in different streams may be unordered.
  void begin_step(const Plan& plan, std::size_t index);
  void end_step();
  // The step that has begun is skipped, and the accesses of the one before it count as its own.
  void repeat_last_step();

  // Whether the step that has begun waits for this earlier one.
  bool follows(std::size_t earlier) const;

  void on_copy(Range to, Range from, Site site) override;
  void on_fill(Range range, Site site) override { transfer(range, Touch::write, site); }
  void on_block_start(Block& block) override;
  void on_block_end(Block& block) override { flags_.end_block(block); }
  void on_block_abandoned(Block& /*block*/) override { flags_.clear(); }  // They go by region.
  void on_access(Warp& warp, const Instruction& instruction, const Access& access, Touch touch,
                 LaneMask unchanged) override;
  void on_replace(Warp& warp, const Instruction& instruction, const Access& access, Touch touch,
                  unsigned lane, const LaneBytes& before) override;
  // The line's strong loads watch a flag, so an old value is no cause of a wrong result.
  void on_poll(Site site) override { polling_sites_.insert(site); }
  void on_free(Warp& warp, const Instruction& instruction, unsigned lane, Region& block) override;
  void on_arrival(Warp& warp, const Arrival& arrival) override;
  void on_barrier_open(Block& block, unsigned id, const Barrier& barrier) override;
  void on_warp_barrier(Warp& warp, LaneMask lanes) override;
  void on_fence(Warp& warp, const Instruction& instruction, LaneMask lanes) override;
  void on_copy_wait(Warp& warp, LaneMask lanes, std::uint32_t groups_left) override;

  Footprints footprints;  // For races with host code, which runner/runtime finds.

 private:
  struct Conflict {
    Stamp earlier;
    Stamp later;
    const Region* region = nullptr;
    std::uint32_t position = 0;
    std::uint32_t bytes = 0;
  };

  struct StepRecord {
    Time start = 0;
    std::uint32_t stream = 0;
    // By stream: the steps before this index are over.
    std::map<std::uint32_t, std::size_t> follows;
  };

  // A finding that stands or falls with what the rest of the launch shows of a line.
  struct Pending {
    Site other = 0;
    std::string message;
    std::string region;
  };

  [[noreturn]] static void refuse_long_launch();
  void restart_clock();
  bool defer_read(const Warp& warp, const Instruction& instruction, const Access& access) const;
  void note_access(Warp& warp, const Instruction& instruction, const Access& access, Touch touch,
                   LaneMask unchanged);
  void check(Warp& warp, const Instruction& instruction, const Access& access, Touch touch,
             LaneMask unchanged);
  // Accesses before this time are over for every thread of the warp.
  Time floor_for(const Warp& warp, const Region& region) const;
  bool is_ordered(const Conflict& conflict, const Warp* warp) const;
  void compare(const Stamp& earlier, Conflict& conflict, const Warp* warp);
  void compare_cell(const Stamper& stamper, const Cell& cell, std::uint32_t first_byte,
                    Conflict& conflict, const Warp* warp);
  // `first` is the stamp of lane 0.
  void remember(const Warp& warp, const Access& access, const Stamp& first, LaneMask unchanged);
  void check_read_only(const Warp& warp, const Access& access, Site site);
  void report(const Conflict& conflict, const Warp* warp);
  void suspect(const Conflict& conflict, const Warp* warp);
  std::string describe(const Conflict& conflict, const Warp* warp) const;
  std::string describe_in_cluster(const Conflict& conflict, const Warp& warp) const;
  // Empty unless the two threads seem to be using a flag.
  std::string missing_fence(const Conflict& conflict, const Warp& warp) const;

  Machine& machine_;
  Time now_;
  Flags flags_;
  StaleValues stale_;

  std::vector<StepRecord> steps_;
  std::size_t steps_seen_ = 0;
  bool several_streams_ = false;
  std::optional<std::size_t> graph_start_;  // The first step of the graph that is running.
  Time step_start_ = 0;
  Time global_floor_ = 0;
  std::map<std::uint32_t, std::vector<std::size_t>> steps_by_stream_;

  // A plain read that races with an atomic is excused if its line only gives that atomic a first
  // guess, as in a compare-and-swap loop.
  std::map<Site, Pending> possible_guesses_;
  std::set<Site> first_guesses_;

  std::map<Site, Pending> unordered_strong_;
  std::set<Site> polling_sites_;
};

}  // namespace labrun::sim
