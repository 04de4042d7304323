#include "sim/machine/cluster.h"

#include <utility>

namespace labrun::sim {
namespace {

// A try_wait may give up, and its thread may then do what the others need. After so many such
// rounds with no change, none will.
constexpr unsigned most_standstills = 32;

// Lets every try at an mbarrier give up. Returns whether there was one.
bool end_sleeps(std::deque<Block>& blocks) {
  bool any_woken = false;
  for (Block& block : blocks) {
    for (Warp& warp : block.warps) {
      for (Path& path : warp.paths) {
        if (path.wait == Wait::mbarrier) {
          path.wait = Wait::none;
          warp.has_tried &= ~path.lanes;
          any_woken = true;
        }
      }
    }
  }
  return any_woken;
}

}  // namespace

Cluster::Cluster(Grid& owner) : grid(owner) {
  for (unsigned rank = 0; rank < grid.launch.cluster.count(); ++rank) {
    blocks.emplace_back(*this, rank);
  }
}

void Cluster::start(std::uint32_t index_in_grid) {
  const Dim3& size = grid.launch.cluster;
  const Dim3& extent = grid.launch.grid;
  const Dim3 at = coordinates_in(grid.clusters(), index_in_grid);
  if (grid.image.is_asynchronous) {
    barrier = {};
  }
  for (Block& block : blocks) {
    const Dim3 within = coordinates_in(size, block.rank);
    block.start(((at.z * size.z + within.z) * extent.y + at.y * size.y + within.y) * extent.x +
                at.x * size.x + within.x);
  }
}

Block::Outcome Cluster::run() {
  using enum Block::Outcome;
  while (true) {
    const std::uint64_t executed = grid.machine.executed;
    std::array<std::size_t, 4> outcomes{};
    for (Block& block : blocks) {
      ++outcomes.at(static_cast<std::size_t>(block.run()));
    }
    const auto [ended, gave, polled, waiting] = outcomes;
    if (ended == blocks.size()) {
      return finished;
    }
    if (gave == 0 && polled != 0 && grid.image.is_asynchronous) {
      end_sleeps(blocks);  // Those that poll may be waiting for a thread that only meant to look.
    }
    if (gave + polled != 0) {
      return gave == 0 ? only_polled : gave_way;
    }
    if (blocks.size() == 1 || grid.machine.executed == executed) {
      resolve_standstill();
    }
  }
}

void Cluster::open_barrier_if_ready() {
  bool any = false;
  for (const Block& block : blocks) {
    for (const Warp& warp : block.warps) {
      if ((warp.live & ~warp.at_cluster_barrier) != 0) {
        return;
      }
      any = any || warp.at_cluster_barrier != 0;
    }
  }
  if (!any) {
    return;
  }
  ++barrier.phase;
  ++grid.machine.progress;
  grid.machine.notify<&Observer::on_phase_end>(barrier);
  for (Block& block : blocks) {
    block.wake(Wait::cluster, 0);
    for (Warp& warp : block.warps) {
      warp.at_cluster_barrier = 0;
    }
  }
}

void Cluster::resolve_standstill() {
  const std::uint64_t progress = grid.machine.progress;
  standstills_ =
      std::exchange(progress_at_standstill_, progress) == progress ? standstills_ + 1 : 0;
  if (standstills_ < most_standstills && end_sleeps(blocks)) {
    return;
  }
  if (report_deadlock(*this)) {
    grid.machine.stopped = true;
    return;
  }
  for (Block& block : blocks) {
    if (block.resolve_deadlock()) {
      return;
    }
  }
  grid.machine.stopped = true;
}

}  // namespace labrun::sim
