// A Block: its warps, its shared memory and its barriers.
#pragma once

#include <array>
#include <deque>
#include <vector>

#include "sim/machine/mbarrier.h"
#include "sim/machine/warp.h"

namespace labrun::sim {

class Cluster;

inline constexpr unsigned barriers_per_block = 16;

// What a warp's lanes bring to a barrier.
struct Arrival {
  unsigned barrier = 0;
  unsigned warps = 0;  // How many take part; 0 for the whole block.
  LaneMask lanes = 0;
  LaneMask votes = 0;  // For __syncthreads_count and its kin.
  bool waits = true;
};

// What a barrier instruction does besides arriving, in `variant`.
enum BarrierKind : std::uint32_t { waits, goes_on, counts_votes, needs_all, needs_any };

struct Barrier {
  std::array<LaneMask, warp_size> arrived{};  // By warp.
  unsigned complete_warps = 0;                // Bit n: every live lane of warp n has arrived.
  unsigned expected_warps = 0;
  unsigned threads = 0;
  unsigned votes = 0;
  // Where the first thread arrived.
  const Instruction* instruction = nullptr;
  std::uint32_t context = 0;
  Site site = 0;
  ThreadId thread = 0;
};

class Block {
 public:
  Block(Cluster& owner, unsigned rank_in_cluster);

  void start(std::uint32_t index_in_grid);

  enum class Outcome { finished, gave_way, only_polled, stuck };

  // Runs until the block has finished, lets others have a turn, or is seen to wait for them. It is
  // stuck if all its threads wait.
  Outcome run();

  void arrive(Warp& warp, const Instruction& instruction, const Arrival& arrival);

  // Threads that have exited count as arrived, so an exit can complete a barrier.
  void note_exit(Warp& warp);

  void wake(Wait reason, unsigned barrier);
  bool has_ended() const { return live_warps_ == 0; }

  // Reports a shuffle or a barrier that can never complete. Returns false if there is none.
  bool resolve_deadlock();

  Grid& grid;
  Cluster& cluster;
  const unsigned rank;
  std::uint32_t index = 0;
  std::deque<Warp> warps;
  std::vector<Region> shared;                   // By slot.
  std::map<std::uint32_t, Mbarrier> mbarriers;  // By address.
  Notes notes;

 private:
  void complete_if_ready(unsigned id, const Warp& latest);
  void report_divergence(const Barrier& barrier, Site site, ThreadId thread);

  std::array<Barrier, barriers_per_block> barriers_;
  unsigned live_warps_ = 0;  // A bit for each.
};

}  // namespace labrun::sim
