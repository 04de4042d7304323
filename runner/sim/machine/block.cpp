#include "sim/machine/block.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/machine/cluster.h"

namespace labrun::sim {
namespace {

// Gives lanes that leave a barrier the result of its vote, if it has one.
void finish_barrier(Warp& warp, const Instruction& instruction, LaneMask lanes, unsigned votes,
                    unsigned threads) {
  if (instruction.variant < counts_votes) {
    return;
  }
  warp.marks.set(instruction.writes[0], lanes, {});
  for (const unsigned lane : Lanes{lanes}) {
    write_lane(warp, instruction.writes[0], lane,
               instruction.variant == needs_all ? votes / threads : votes);
  }
}

}  // namespace

Block::Block(Cluster& owner, unsigned rank_in_cluster)
    : grid(owner.grid), cluster(owner), rank(rank_in_cluster) {
  for (const Object& object : grid.image.shared) {
    shared.push_back({.object = object, .space = ptx::Space::shared});
  }
  shared[dynamic_shared_slot].object.bytes = grid.launch.dynamic_shared_bytes;
  const auto threads = static_cast<unsigned>(grid.launch.block.count());
  for (unsigned first = 0; first < threads; first += warp_size) {
    warps.emplace_back(*this, first / warp_size, lowest_lanes(threads - first));
  }
}

void Block::start(std::uint32_t index_in_grid) {
  index = index_in_grid;
  mbarriers.clear();
  live_warps_ = lowest_lanes(static_cast<unsigned>(warps.size()));
  for (Barrier& barrier : barriers_) {
    if (barrier.threads != 0) {
      barrier = {};
    }
  }
  for (Region& region : shared) {
    if (&region == &shared[reserved_shared_slot]) {  // The toolkit expects it to start cleared.
      region.data = std::vector<std::byte>(region.object.bytes);
    } else {
      grid.machine.memory.renew(region, region.object.bytes);
    }
  }
  for (Warp& warp : warps) {
    warp.start();
  }
  grid.machine.notify<&Observer::on_block_start>(*this);
}

Block::Outcome Block::run() {
  const bool backwards = grid.machine.conditions.schedule == Schedule::last_warp_first;
  while (live_warps_ != 0 && !grid.machine.stopped) {
    std::array<unsigned, 4> turns{};
    for (std::size_t step = 0; step < warps.size(); ++step) {
      Warp& warp = warps[backwards ? warps.size() - 1 - step : step];
      ++turns.at(static_cast<std::size_t>(warp.take_turn()));
    }
    const auto [idle, ran, gave_way, polled] = turns;
    if (live_warps_ != 0 && gave_way + polled != 0) {
      return ran + gave_way == 0 ? Outcome::only_polled : Outcome::gave_way;
    }
    if (idle == warps.size() && !grid.machine.stopped) {
      return Outcome::stuck;
    }
  }
  return live_warps_ == 0 ? Outcome::finished : Outcome::gave_way;
}

void Block::arrive(Warp& warp, const Instruction& instruction, const Arrival& arrival) {
  Barrier& barrier = barriers_[arrival.barrier];
  const ThreadId thread = warp.thread(first_lane(arrival.lanes));
  if (barrier.threads == 0) {
    barrier.instruction = &instruction;
    barrier.context = warp.context;
    barrier.site = warp.site(instruction);
    barrier.thread = thread;
  } else if (grid.machine.checking() && arrival.barrier == 0 && arrival.warps == 0 &&
             (instruction.aligned || barrier.instruction->aligned) &&
             (barrier.instruction != &instruction || barrier.context != warp.context)) {
    report_divergence(barrier, warp.site(instruction), thread);
  }
  barrier.expected_warps = arrival.warps;
  barrier.arrived[warp.index] |= arrival.lanes;
  grid.machine.notify<&Observer::on_arrival>(warp, arrival);
  barrier.threads += lane_count(arrival.lanes);
  barrier.votes += lane_count(arrival.votes & arrival.lanes);
  if (arrival.waits) {
    warp.wait(arrival.lanes, Wait::barrier, arrival.barrier);
  }
  complete_if_ready(arrival.barrier, warp);
}

void Block::note_exit(Warp& warp) {
  if (warp.live == 0) {
    live_warps_ &= ~lane_bit[warp.index];
  }
  for (unsigned id = 0; id < barriers_per_block; ++id) {
    if (barriers_[id].threads != 0) {
      complete_if_ready(id, warp);
    }
  }
  if (grid.image.is_asynchronous) {
    cluster.open_barrier_if_ready();
  }
  if (live_warps_ == 0) {
    grid.machine.notify<&Observer::on_block_end>(*this);
  }
}

void Block::wake(Wait reason, unsigned barrier) {
  for (Warp& warp : warps) {
    for (Path& path : warp.paths) {
      path.wait = path.wait == reason && path.barrier == barrier ? Wait::none : path.wait;
    }
  }
}

void Block::complete_if_ready(unsigned id, const Warp& latest) {
  Barrier& barrier = barriers_[id];
  if (barrier.arrived[latest.index] != 0 && (latest.live & ~barrier.arrived[latest.index]) == 0) {
    barrier.complete_warps |= lane_bit[latest.index];
  }
  const bool everyone = (live_warps_ & ~barrier.complete_warps) == 0;
  if (!everyone && (barrier.expected_warps == 0 ||
                    lane_count(barrier.complete_warps) < barrier.expected_warps)) {
    return;
  }
  grid.machine.notify<&Observer::on_barrier_open>(*this, id, barrier);
  for (Warp& warp : warps) {
    for (Path& path : warp.paths) {
      if (path.wait == Wait::barrier && path.barrier == id) {
        path.wait = Wait::none;
        finish_barrier(warp, grid.image.code[path.pc - 1], path.lanes, barrier.votes,
                       barrier.threads);
      }
    }
  }
  barrier = {};
}

void Block::report_divergence(const Barrier& barrier, Site site, ThreadId thread) {
  Machine& machine = grid.machine;
  if (!machine.is_new(FindingKind::barrier_divergence, site, barrier.site)) {
    return;
  }
  // The barrier inside the branch is nearly always the one that comes first in the file.
  std::pair first{barrier.site, barrier.thread};
  std::pair second{site, thread};
  if (machine.line_of(site) < machine.line_of(barrier.site)) {
    std::swap(first, second);
  }
  machine.report(
      FindingKind::barrier_divergence, first.first,
      fmt::format(
          "Not every thread reaches this __syncthreads(): {} waits here while {} waits at {}. "
          "All threads of a block must reach the same barrier, so move it out of any if or loop "
          "whose condition differs between them.",
          grid.thread_text(first.second), grid.thread_text(second.second),
          site == barrier.site ? "another call of it"
                               : "the one on " + machine.line_text(second.first)),
      second.first, {}, {grid.indices_of(first.second), grid.indices_of(second.second)});
}

bool Block::resolve_deadlock() {
  for (Warp& warp : warps) {
    if (warp.exchange.waiting != 0) {
      warp.exchange.abandon(warp);
      return true;
    }
  }
  const auto* stuck =
      std::ranges::find_if(barriers_, [](const Barrier& each) { return each.threads != 0; });
  if (stuck == barriers_.end()) {
    return false;
  }
  grid.machine.report(
      FindingKind::barrier_divergence, stuck->site,
      fmt::format(
          "This barrier never opens: {} waits here, while the threads that it waits for wait at "
          "another barrier. Check each barrier's number and its count of threads.",
          grid.thread_text(stuck->thread)));
  grid.machine.stopped = true;
  return true;
}

}  // namespace labrun::sim
