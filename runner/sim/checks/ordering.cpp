#include "sim/checks/ordering.h"

#include <algorithm>
#include <utility>

namespace labrun::sim {
namespace {

// The signals of a block that has ended only improve a message.
constexpr std::size_t most_remembered_blocks = 1 << 16;

Snapshot snapshot_of(const Warp& warp, unsigned lane, Time now) {
  const WarpOrder& order = order_of(warp);
  return {now, order_of(warp).block->last_barrier, order.last_barrier,
          order.threads.empty() ? VectorClock() : order.threads[lane].known.ordered};
}

VectorClock clock_of(const Snapshot& snapshot, ThreadId member, LaneMask lanes) {
  if (snapshot.time == 0) {
    return {};
  }
  VectorClock clock = VectorClock::of_block(member, snapshot.block_barrier);
  if (snapshot.warp_barrier > snapshot.block_barrier) {
    clock.join(VectorClock::of_lanes(member, all_lanes, snapshot.warp_barrier));
  }
  clock.join(VectorClock::of_lanes(member, lanes, snapshot.time));
  clock.join(snapshot.ordered);
  return clock;
}

void join(ByScope<VectorClock>& clocks, const ByScope<VectorClock>& more) {
  clocks.block.join(more.block);
  clocks.gpu.join(more.gpu);
}

void acquire(ThreadOrder& thread, const ByScope<VectorClock>& released, bool block_scope) {
  thread.known.ordered.join(released.block);
  if (!block_scope) {
    thread.known.ordered.join(released.gpu);
  }
}

}  // namespace

void Knowledge::join(const Knowledge& other) {
  ordered.join(other.ordered);
  announced.join(other.announced);
  performed.join(other.performed);
}

Site& WarpOrder::last_read(const Region& region) {
  for (auto& [read, site] : last_reads) {
    if (read == &region) {
      return site;
    }
  }
  return last_reads.emplace_back(&region, 0).second;
}

ThreadOrder& WarpOrder::thread(unsigned lane) {
  threads.resize(warp_size);
  return threads[lane];
}

Knowledge learnt_by(const Warp& warp, LaneMask lanes) {
  Knowledge knowledge;
  const std::vector<ThreadOrder>& threads = order_of(warp).threads;
  const Knowledge* previous = nullptr;
  for (const unsigned lane : Lanes{threads.empty() ? 0 : lanes}) {
    if (previous == nullptr || *previous != threads[lane].known) {
      knowledge.join(*(previous = &threads[lane].known));
    }
  }
  return knowledge;
}

Knowledge history_of(const Warp& warp, LaneMask lanes, Time now) {
  Knowledge knowledge = learnt_by(warp, lanes);
  knowledge.ordered.join(
      clock_of({now, order_of(warp).block->last_barrier, order_of(warp).last_barrier},
               warp.thread(0), lanes));
  return knowledge;
}

VectorClock fenced_by(const Warp& warp, LaneMask lanes) {
  VectorClock clock;
  for (const unsigned lane : Lanes{order_of(warp).threads.empty() ? 0 : lanes}) {
    clock.join(
        clock_of(order_of(warp).threads[lane].fenced.block, warp.thread(lane), lane_bit[lane]));
  }
  return clock;
}

void learn(Warp& warp, LaneMask lanes, const Knowledge& knowledge) {
  if (knowledge.ordered.empty() && knowledge.announced.empty() && knowledge.performed.empty()) {
    return;
  }
  // Lanes that have known the same go on sharing it.
  WarpOrder& order = order_of(warp);
  Knowledge before;
  Knowledge after = knowledge;
  for (const unsigned lane : Lanes{lanes}) {
    Knowledge& known = order.thread(lane).known;
    if (known != before) {
      before = after = known;
      after.join(knowledge);
    }
    known = after;
  }
}

void synchronise_lanes(Warp& warp, LaneMask lanes, Time now) {
  if (lanes == warp.live) {
    order_of(warp).last_barrier = now;
    learn(warp, lanes, learnt_by(warp, lanes));
  } else {
    learn(warp, lanes, history_of(warp, lanes, now));
  }
}

bool happens_before(const Stamp& earlier, const Warp& warp, unsigned lane) {
  const WarpOrder& order = order_of(warp);
  const ThreadId differing = earlier.thread ^ warp.thread(lane);
  return differing == 0 ||
         (differing < 1U << thread_bits && earlier.time < order.block->last_barrier) ||
         (differing < warp_size && earlier.time < order.last_barrier) ||
         (!order.threads.empty() && order.threads[lane].known.ordered.covers(earlier));
}

bool was_announced(const Stamp& earlier, const Warp& warp, unsigned lane) {
  return !order_of(warp).threads.empty() &&
         order_of(warp).threads[lane].known.announced.covers(earlier);
}

void Flags::clear() {
  flags_.clear();
  blocks_.clear();
}

void Flags::end_block(const Block& block) {
  const auto own = blocks_.find(block.index);
  if (own == blocks_.end()) {
    return;
  }
  // Its reads can be witnesses only for threads that are ordered after them.
  const bool is_heard = block.grid.image.has_fences || block.grid.image.is_asynchronous;
  const ThreadId first = block.index << thread_bits;
  for (const auto& [region, position] : std::exchange(own->second.used, {})) {
    const auto found = region->in_use.find(position);
    if (found == region->in_use.end()) {
      continue;
    }
    Flag& flag = found->second;
    flag.to_block.erase(block.index);
    if (!is_heard) {
      flag.readers.erase(flag.readers.lower_bound(first),
                         flag.readers.upper_bound(first + ((1U << thread_bits) - 1)));
    }
    if (flag.readers.empty() && flag.to_block.empty() && flag.to_gpu.empty()) {
      region->in_use.erase(found);
    }
  }
  if (blocks_.size() > most_remembered_blocks) {
    blocks_.erase(own);
  }
}

void Flags::fence(Warp& warp, LaneMask lanes, const Instruction& instruction, Time now) {
  for (const unsigned lane : Lanes{lanes}) {
    ThreadOrder& thread = order_of(warp).thread(lane);
    if (instruction.acquires) {
      acquire(thread, thread.observed, instruction.block_scope);
    }
    if (instruction.releases) {
      thread.fenced.block = snapshot_of(warp, lane, now);
      thread.fenced.gpu = instruction.block_scope ? thread.fenced.gpu : thread.fenced.block;
    }
    // A fence's variant says that it is a membar or a fence.sc, as __threadfence() is.
    if (instruction.variant != 0 && !instruction.block_scope) {
      thread.known.performed.join(clock_of(thread.fenced.gpu, warp.thread(lane), lane_bit[lane]));
    }
  }
  blocks_[warp.block.index].signals.fence = {now, warp.thread(first_lane(lanes)),
                                             warp.site(instruction), Touch::read,
                                             instruction.block_scope};
}

void Flags::read(Warp& warp, const Instruction& instruction, const Access& access,
                 const Stamp& first) {
  BlockFlags& block = blocks_[warp.block.index];
  block.signals.received = first;
  const auto region = flags_.find(access.region);
  for (const unsigned lane : Lanes{region == flags_.end() ? 0 : access.lanes}) {
    const std::uint32_t position = access.positions[lane];
    if (position >= region->second.is_flag.size() || !region->second.is_flag[position]) {
      continue;
    }
    Flag& flag = region->second.in_use[position];
    if (flag.readers.insert_or_assign(warp.thread(lane), first.time).second) {
      block.used.emplace_back(&region->second, position);
    }
    const auto own = flag.to_block.find(warp.block.index);
    const ByScope<VectorClock> released{own == flag.to_block.end() ? VectorClock() : own->second,
                                        instruction.block_scope ? VectorClock() : flag.to_gpu};
    if (released.block.empty() && released.gpu.empty() && order_of(warp).threads.empty()) {
      continue;
    }
    ThreadOrder& thread = order_of(warp).thread(lane);
    if (std::exchange(thread.last_flag, &flag) != &flag) {
      thread.from_last_flag = {};
    }
    join(thread.from_last_flag, released);
    join(thread.observed, released);
    thread.known.announced.join(released.block);
    thread.known.announced.join(released.gpu);
    if (instruction.acquires) {
      acquire(thread, thread.from_last_flag, instruction.block_scope);
    }
  }
}

void Flags::write(Warp& warp, const Instruction& instruction, const Access& access, LaneMask lanes,
                  const Stamp& first) {
  RegionFlags& region = flags_[access.region];
  BlockFlags& block = blocks_[warp.block.index];
  region.is_flag.resize(access.region->data.size());
  for (const unsigned lane : Lanes{lanes}) {
    const ThreadId thread = warp.thread(lane);
    const std::uint32_t position = access.positions[lane];
    region.is_flag[position] = true;
    if (!warp.grid.image.has_fences) {
      continue;
    }
    Flag& flag = region.in_use[position];
    if (!instruction.updates && flag.writer != thread && !keeps_old_releases) {
      flag.drop_releases();
    }
    flag.writer = thread;
    const bool reaches_gpu =
        !instruction.block_scope &&
        (access.region->space == ptx::Space::global || warp.grid.image.maps_blocks);
    ByScope<Snapshot> from;
    if (!order_of(warp).threads.empty()) {
      from = order_of(warp).threads[lane].fenced;
      if (reaches_gpu) {
        flag.to_gpu.join(order_of(warp).threads[lane].known.performed);
      }
    }
    if (instruction.releases) {
      from.gpu = from.block = snapshot_of(warp, lane, first.time);
    }
    if (from.block.time == 0) {
      continue;
    }
    const VectorClock near = clock_of(from.block, thread, lane_bit[lane]);
    const auto [to_block, is_new] = flag.to_block.try_emplace(warp.block.index);
    to_block->second.join(near);
    if (is_new) {
      block.used.emplace_back(&region, position);
    }
    if (reaches_gpu) {
      flag.to_gpu.join(
          from.gpu.time == from.block.time ? near : clock_of(from.gpu, thread, lane_bit[lane]));
    }
  }
  if (lanes != 0) {
    block.signals.sent = first;
  }
}

void Flags::forget(const Access& access) {
  if (flags_.empty()) {
    return;
  }
  const auto region = flags_.find(access.region);
  for (const unsigned lane : Lanes{region == flags_.end() ? 0 : access.lanes}) {
    if (const auto flag = region->second.in_use.find(access.positions[lane]);
        flag != region->second.in_use.end()) {
      flag->second.drop_releases();
    }
  }
}

bool Flags::was_observed(const Stamp& earlier, const Region& region, std::uint32_t position,
                         const Warp& warp, unsigned lane) const {
  const auto in_region = flags_.find(&region);
  if (in_region == flags_.end() || !in_region->second.in_use.contains(position)) {
    return false;
  }
  const std::map<ThreadId, Time>& readers = in_region->second.in_use.at(position).readers;
  const auto is_witness = [&](const std::pair<ThreadId, Time>& reader) {
    return reader.second >= earlier.time &&
           happens_before({reader.second, reader.first}, warp, lane);
  };
  // The witness is nearly always in the lane's own block.
  const auto own_block = readers.lower_bound(warp.block.index << thread_bits);
  return std::any_of(own_block, readers.end(), is_witness) ||
         std::any_of(readers.begin(), own_block, is_witness);
}

Flags::Signals Flags::signals_of(ThreadId member) const {
  const auto found = blocks_.find(member >> thread_bits);
  return found == blocks_.end() ? Signals{} : found->second.signals;
}

}  // namespace labrun::sim
