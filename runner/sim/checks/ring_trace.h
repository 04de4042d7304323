// Follows TMA's loads through a ring of stages: how many are under way at once, and for one block
// who does what to which stage, in order.
#pragma once

#include <map>
#include <vector>

#include "sim/machine/block.h"

namespace labrun::sim {

class RingTrace {
 public:
  void note_access(const Warp& warp, Site site, const AsyncAccess& access);
  void note_barrier(const Warp& warp, Site site, const Mbarrier& barrier, BarrierUse use);
  void note_block_end(const Block& block);

  RingProfile profile() const { return ring_; }

 private:
  // A stage is known by the address of the barrier that its loads report to.
  struct Step {
    RingStep shown;
    std::uint32_t barrier = 0;
  };

  struct Tile {
    const Region* region = nullptr;
    Extent extent;
    std::uint32_t barrier = 0;
  };

  // The first block to do anything is followed, and the next one if that has loaded nothing.
  bool follows(const Block& block);
  void add(const Warp& warp, Site site, RingAction action, std::uint32_t barrier);
  void note_layout(const Warp& warp, Site site, const AsyncAccess& access);

  RingProfile ring_;
  const Block* followed_ = nullptr;
  std::vector<Step> steps_;
  std::vector<Tile> tiles_;
  std::map<unsigned, std::uint32_t> last_wait_;      // By warp.
  std::map<std::uint32_t, std::uint32_t> stage_of_;  // Also of the barriers that free a stage.
  std::vector<std::uint32_t> stages_;
};

}  // namespace labrun::sim
