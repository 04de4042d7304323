// What each event means to the race detector.
#include "sim/checks/pending_copies.h"
#include "sim/checks/races.h"

namespace labrun::sim {
namespace {

bool keeps_old_values(const Warp& warp, const Access& access) {
  return warp.machine.reads_old_values() && access.region->space != ptx::Space::local &&
         access.bytes <= sizeof(LaneBytes) &&
         access.region != &warp.block.shared[reserved_shared_slot];
}

}  // namespace

RaceDetector::RaceDetector(Machine& machine, Time now) : machine_(machine), now_(now) {
  flags_.keeps_old_releases = machine.reads_old_values();
}

void RaceDetector::on_copy(Range to, Range from, Site site) {
  // What a program lends for one copy has no history.
  const auto is_loan = [](const Region& region) {
    return region.data.is_lent() && region.memory == MemoryKind::pageable;
  };
  if (!is_loan(from.region)) {
    transfer(from, Touch::read, site);
  }
  if (!is_loan(to.region)) {
    transfer(to, Touch::write, site);
  }
}

void RaceDetector::on_block_start(Block& block) {
  auto& order = block.notes.of<BlockOrder>();
  order = {.start = tick(), .last_barrier = now_};
  for (const Region& region : block.shared) {
    history_in(region).copies.clear();
  }
  for (const Warp& warp : block.warps) {
    order_of(warp).block = &order;
    order_of(warp).threads.clear();
    warp.notes.of<PendingCopies>().started.clear();
  }
}

// The commonest access of all: one more read of a tile that a barrier has put in order.
inline bool RaceDetector::defer_read(const Warp& warp, const Instruction& instruction,
                                     const Access& access) const {
  AccessHistory& history = history_in(*access.region);
  WarpOrder& order = order_of(warp);
  if (history.deferred.empty() || history.deferred.size() == max_deferred_reads ||
      !history.copies.empty() || history.deferred.front().stamp.time < order.block->last_barrier ||
      warp.grid.image.is_asynchronous) {
    return false;
  }
  const Site site = order.last_read(*access.region) = warp.site(instruction);
  history.deferred.emplace_back(access, now_, warp.thread(0), site);
  return true;
}

void RaceDetector::on_access(Warp& warp, const Instruction& instruction, const Access& access,
                             Touch touch, LaneMask unchanged) {
  const ptx::Space space = access.region->space;
  if ((space != ptx::Space::local || touch == Touch::poll) &&
      !(touch == Touch::read && space == ptx::Space::shared &&
        defer_read(warp, instruction, access))) {
    note_access(warp, instruction, access, touch, unchanged);
  }
}

[[gnu::noinline]] void RaceDetector::note_access(Warp& warp, const Instruction& instruction,
                                                 const Access& access, Touch touch,
                                                 LaneMask unchanged) {
  const Region& region = *access.region;
  if (region.space == ptx::Space::shared && !history_in(region).copies.empty()) [[unlikely]] {
    check_for_copies(warp, warp.site(instruction), access,
                     access.lanes & ~(access.asynchronous ? unchanged : 0),
                     touch != Touch::read && (touch != Touch::poll || instruction.updates));
  }
  if (touch == Touch::poll && keeps_old_values(warp, access)) {
    stale_.load(warp, instruction, access, now_);
  } else if (touch == Touch::poll && warp.grid.use_of_result(warp, instruction).compared) {
    on_poll(warp.site(instruction));  // It may have had no need to wait.
  }
  check(warp, instruction, access, touch, unchanged);
  if (access.asynchronous) {
    note_copy(warp, instruction, access, unchanged, tick());
  }
  if (is_strong(touch) && touch != Touch::accumulate && touch != Touch::extreme) {
    machine_.doubts.order |= region.space != ptx::Space::local && region.role != BufferRole::input;
  }
  // Another block may change what this one has just seen.
  if (warp.grid.interleaves && touch != Touch::write && region.space == ptx::Space::global &&
      region.role != BufferRole::input) {
    warp.give_way();
  }
}

void RaceDetector::on_replace(Warp& warp, const Instruction& instruction, const Access& access,
                              Touch touch, unsigned lane, const LaneBytes& before) {
  const ptx::Type type = instruction.type;
  const bool is_sum = touch == Touch::accumulate && instruction.adds &&
                      (type.is_integer() || type == ptx::f32 || type == ptx::f64);
  if (keeps_old_values(warp, access)) {  // The access is about to get the next time.
    stale_.note_write(access, lane, {now_ + 1, warp.thread(lane)}, before,
                      is_sum ? std::optional(type) : std::nullopt);
  }
}

// Another thread may get the block next, so freeing it counts as writing all of it.
void RaceDetector::on_free(Warp& warp, const Instruction& instruction, unsigned lane,
                           Region& block) {
  check_global(&warp, {now_, warp.thread(lane), warp.site(instruction), Touch::write},
               {block, 0, block.data.size()});
}

void RaceDetector::on_arrival(Warp& warp, const Arrival& arrival) {
  warp.block.notes.of<BlockOrder>().brought[arrival.barrier].join(
      arrival.warps == 0 ? learnt_by(warp, arrival.lanes)
                         : history_of(warp, arrival.lanes, tick()));
}

void RaceDetector::on_barrier_open(Block& block, unsigned id, const Barrier& barrier) {
  auto& order = block.notes.of<BlockOrder>();
  order.last_barrier = barrier.expected_warps == 0 ? tick() : order.last_barrier;
  for (Warp& warp : block.warps) {
    for (const Path& path : warp.paths) {
      if (path.wait == Wait::barrier && path.barrier == id) {
        learn(warp, path.lanes, order.brought[id]);
      }
    }
  }
  order.brought[id] = {};
}

void RaceDetector::on_warp_barrier(Warp& warp, LaneMask lanes) {
  synchronise_lanes(warp, lanes, tick());
}

void RaceDetector::on_fence(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  flags_.fence(warp, lanes, instruction, tick());
}

void RaceDetector::on_copy_wait(Warp& warp, LaneMask lanes, std::uint32_t groups_left) {
  finish_copies(warp, lanes, groups_left, tick());
}

}  // namespace labrun::sim
