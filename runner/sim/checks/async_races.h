// Races with work that runs beside the threads: TMA, wgmma, and copies that report to an mbarrier.
// Such work may touch its memory at any time from its start until some thread has waited for it. An
// access is safe only if it comes before that start, or after such a wait, in the order that
// checks/ordering.h keeps. This also adds the edges of mbarriers and of a cluster's barrier to it.
#pragma once

#include <deque>

#include "sim/checks/async_work.h"
#include "sim/checks/races.h"

namespace labrun::sim {

class AsyncRaces final : public Observer {
 public:
  explicit AsyncRaces(RaceDetector& races) : races_(races) {}

  void on_launch(Grid& grid) override;
  void on_block_start(Block& block) override;
  void on_block_end(Block& block) override;
  void on_access(Warp& warp, const Instruction& instruction, const Access& access, Touch touch,
                 LaneMask unchanged) override;
  void on_async_access(Warp& warp, const Instruction& instruction,
                       const AsyncAccess& access) override;
  void on_copies_to_barrier(Warp& warp, LaneMask lanes, Mbarrier& barrier,
                            std::uint32_t operation) override;
  void on_copy_wait(Warp& warp, LaneMask lanes, std::uint32_t groups_left) override;
  void on_mbarrier(Warp& warp, const Instruction& instruction, LaneMask lanes, Mbarrier& barrier,
                   BarrierUse use) override;
  void on_landing(Mbarrier& barrier, std::uint32_t operation) override;
  void on_phase_end(Mbarrier& barrier) override;
  void on_group(Warp& warp, const Instruction& instruction, LaneMask lanes, GroupUse use) override;
  void on_proxy_fence(Warp& warp, LaneMask lanes) override;

  using WorkId = std::uint32_t;  // They count on from launch to launch, from 1.

 private:
  struct ProxyFence {
    Witness by;
    VectorClock covered;
  };

  AsyncWork& work(WorkId id) { return works_[id - first_id_]; }
  WorkId next_id() const { return first_id_ + static_cast<WorkId>(works_.size()); }
  // Earlier work on the region is that of a block or a launch which is gone.
  WorkId first_id_in(const Block* owner) const;
  WorkId add_work(Warp& warp, Site site, const AsyncAccess& access);
  void add_witness(std::span<const WorkId> ids, const Warp& warp, LaneMask lanes, Site site);
  bool is_fenced(const Stamp& write, const Warp& warp, LaneMask lanes) const;
  void check_remote(Warp& warp, LaneMask lanes, Site site, Block& owner, bool ends_at_once);
  void check_plain_accesses(Warp& warp, Site site, const AsyncAccess& access);
  void check_and_record(Warp& warp, const AsyncAccess& access, WorkId id);

  RaceDetector& races_;
  WorkId first_id_ = 1;
  Time launch_start_ = 0;
  std::deque<AsyncWork> works_;
  std::vector<ProxyFence> proxy_fences_;  // In order of time.
};

}  // namespace labrun::sim
