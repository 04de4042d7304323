// A Cluster: blocks that start together and can reach each other's shared memory. In a launch with
// no clusters, each block is one of its own.
#pragma once

#include <deque>

#include "sim/machine/block.h"

namespace labrun::sim {

class Cluster {
 public:
  explicit Cluster(Grid& owner);

  void start(std::uint32_t index_in_grid);

  // Runs until all blocks have finished, let others have a turn, or are seen to wait for them.
  Block::Outcome run();

  // Ends the barrier's phase once every thread has arrived or exited.
  void open_barrier_if_ready();

  Grid& grid;
  std::deque<Block> blocks;  // By rank.
  Mbarrier barrier;

 private:
  void resolve_standstill();

  std::uint64_t progress_at_standstill_ = 0;
  unsigned standstills_ = 0;
};

// Says who waits for what. Returns false if no thread waits for a phase or a warpgroup.
bool report_deadlock(Cluster& cluster);

}  // namespace labrun::sim
