#include "sim/checks/async_races.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/checks/pending_copies.h"
#include "sim/machine/cluster.h"

namespace labrun::sim {
namespace {

using WorkId = AsyncRaces::WorkId;
using WorkIds = std::vector<WorkId>;

constexpr std::uint32_t bytes_in_word = 4;
constexpr ThreadId threads_in_warpgroup = 128;

// The latest work on each word of a region. A warpgroup's, or a thread's, reads end in order.
struct WorkCell {
  WorkId writer = 0;
  std::array<WorkId, 3> readers{};

  bool operator==(const WorkCell&) const = default;
};

struct WorkHistory {
  std::vector<WorkCell> cells;
};

struct WorkGroups {
  WorkIds open;
  std::deque<WorkIds> committed;
  std::size_t read = 0;  // So many of those have been waited for with .read.
};

struct WarpWork {
  WorkGroups wgmma;
  std::map<unsigned, WorkGroups> bulk;  // By lane.
  WorkIds copies;                       // Of cp.async, which a wait for their group also covers.
};

struct BlockWork {
  WorkId first = 0;
  WorkIds copies;                      // To or from its shared memory.
  std::map<ThreadId, Stamp> visitors;  // The latest access by each thread of another block.
};

struct BarrierWork {
  Stamp set_up;
  Knowledge brought;
  Knowledge released;  // By the latest phase that has ended.
  WorkIds started;
  WorkIds landed;
  WorkIds finished;
};

// A relaxed arrival orders no data. It still tells that something has come to pass.
bool knows_of(const Stamp& event, const Warp& warp, LaneMask lanes) {
  for (const unsigned lane : Lanes{lanes}) {
    if (happens_before(event, warp, lane) || was_announced(event, warp, lane)) {
      return true;
    }
  }
  return false;
}

bool knows_of(const Witness& witness, const Warp& warp, LaneMask lanes) {
  for (const unsigned lane : Lanes{witness.lanes}) {
    if (knows_of(Stamp{witness.time, witness.first_thread + lane}, warp, lanes)) {
      return true;
    }
  }
  return false;
}

// Whether any of the lanes knows that the work is over.
bool is_over(AsyncWork& work, const Warp& warp, LaneMask lanes) {
  auto own = std::ranges::find(work.informed, warp.thread(0), &Witness::first_thread);
  if (own != work.informed.end() && (own->lanes & lanes) != 0) {
    return true;
  }
  for (const unsigned lane : Lanes{lanes}) {
    if (std::ranges::any_of(work.witnesses, [&](const Witness& each) {
          return knows_of(each, warp, lane_bit[lane]);
        })) {
      own = own != work.informed.end() ? own : work.informed.insert(own, {0, warp.thread(0)});
      own->lanes |= lane_bit[lane];
      return true;
    }
  }
  return false;
}

// Tiles often lie in a struct, whose members have no names here.
std::string place_in(const Region& region, std::size_t position) {
  const auto at = static_cast<std::uint32_t>(position);
  return region.space == ptx::Space::shared ? fmt::format("byte {} of {}", at, region.object.name)
                                            : region.element(at, 1);
}

bool is_plain_store(const Stamp& stamp) {
  return stamp.touch > Touch::poll && !stamp.by_tma;
}

}  // namespace

void AsyncRaces::on_launch(Grid& /*grid*/) {
  first_id_ = next_id();
  launch_start_ = races_.now();
  works_.clear();
  proxy_fences_.clear();
}

void AsyncRaces::on_block_start(Block& block) {
  block.notes.of<BlockWork>() = {.first = next_id()};
  for (const Warp& warp : block.warps) {
    warp.notes.of<WarpWork>() = {};
  }
}

void AsyncRaces::on_block_end(Block& block) {
  const auto any_warp = [&](const auto& knows) { return std::ranges::any_of(block.warps, knows); };
  const auto& own = block.notes.of<BlockWork>();
  for (const auto& visitor : own.visitors) {
    if (!any_warp(
            [&](const Warp& warp) { return knows_of(visitor.second, warp, warp.existing); })) {
      report_absent_block(block, visitor.second, false);
      break;
    }
  }
  for (const WorkId id : own.copies) {
    if (!any_warp([&](const Warp& warp) { return is_over(work(id), warp, warp.existing); })) {
      report_unfinished_at_exit(work(id), block);
      break;
    }
  }
  if (const std::optional<Blame> blame =
          block.mbarriers.empty() ? std::nullopt : misused_mbarrier(block)) {
    block.grid.machine.suspect(FindingKind::race, blame->site, blame->reason, 0);
  }
}

AsyncRaces::WorkId AsyncRaces::first_id_in(const Block* owner) const {
  return owner != nullptr ? owner->notes.of<BlockWork>().first : first_id_;
}

void AsyncRaces::check_remote(Warp& warp, LaneMask lanes, Site site, Block& owner,
                              bool ends_at_once) {
  const Stamp start{owner.notes.of<BlockOrder>().start - 1, owner.warps[0].thread(0)};
  for (const unsigned lane : Lanes{lanes}) {
    const Stamp stamp{races_.now(), warp.thread(lane), site};
    const bool is_early = !knows_of(start, warp, lane_bit[lane]);
    if ((is_early || owner.has_ended()) && warp.machine.is_new(FindingKind::race, site)) {
      report_absent_block(owner, stamp, is_early);
    } else if (ends_at_once) {
      owner.notes.of<BlockWork>().visitors[stamp.thread] = stamp;
    }
  }
}

void AsyncRaces::on_access(Warp& warp, const Instruction& instruction, const Access& access,
                           Touch touch, LaneMask /*unchanged*/) {
  if (access.region->space == ptx::Space::local) {
    return;
  }
  if (access.owner != nullptr && access.owner != &warp.block) {
    check_remote(warp, access.lanes, warp.site(instruction), *access.owner, true);
  }
  std::vector<WorkCell>& cells = access.region->notes.of<WorkHistory>().cells;
  const WorkId first = first_id_in(access.owner);
  const bool writes = touch > Touch::poll;
  for (const unsigned lane : Lanes{cells.empty() ? 0 : access.lanes}) {
    WorkId checked = 0;
    const auto check = [&](WorkId id) {
      if (id < first || std::exchange(checked, id) == id ||
          (touch >= Touch::accumulate && work(id).touch == Touch::accumulate) ||
          is_over(work(id), warp, lane_bit[lane])) {
        return;
      }
      if (const Site site = warp.outer_site(instruction);
          warp.machine.is_new(FindingKind::race, site, work(id).site)) {
        report_unfinished(work(id), {warp, lane, site, writes, std::nullopt, *access.region,
                                     access.element(lane)});
      }
    };
    const std::size_t start = access.positions[lane] / bytes_in_word;
    for (std::size_t word = start; word < std::min(cells.size(), start + rows_for(access.bytes));
         ++word) {
      check(cells[word].writer);
      if (writes) {
        std::ranges::for_each(cells[word].readers, check);
      }
    }
  }
}

bool AsyncRaces::is_fenced(const Stamp& write, const Warp& warp, LaneMask lanes) const {
  const auto first = std::ranges::upper_bound(
      proxy_fences_, write.time, {}, [](const ProxyFence& fence) { return fence.by.time; });
  return std::any_of(first, proxy_fences_.end(), [&](const ProxyFence& fence) {
    return fence.covered.covers(write) && knows_of(fence.by, warp, lanes);
  });
}

void AsyncRaces::on_proxy_fence(Warp& warp, LaneMask lanes) {
  const Time now = races_.tick();
  proxy_fences_.push_back({{now, warp.thread(0), lanes}, history_of(warp, lanes, now).ordered});
}

// What threads have done before must be over when the work starts, and their stores fenced.
void AsyncRaces::check_plain_accesses(Warp& warp, Site site, const AsyncAccess& access) {
  Region& region = *access.region;
  races_.settle(warp, region);
  AccessHistory& history = history_in(region);
  const Time floor =
      access.owner != nullptr ? access.owner->notes.of<BlockOrder>().start : launch_start_;
  const bool writes = access.touch != Touch::read;
  std::array<Time, 1U << thread_bits> settled{};  // By thread of this block: the time found sound.
  std::uint32_t position = 0;
  const auto toucher = [&] {
    return Toucher{warp,   first_lane(access.lanes),  site, writes, access.engine,
                   region, place_in(region, position)};
  };
  const auto check = [&](const Stamp& earlier) {
    if (earlier.time < floor || (!writes && !is_plain_store(earlier)) ||
        (access.touch == Touch::accumulate && earlier.touch >= Touch::accumulate)) {
      return;
    }
    const bool is_near = (earlier.thread ^ warp.thread(0)) >> thread_bits == 0;
    if ((is_near &&
         std::exchange(settled[earlier.thread % settled.size()], earlier.time) == earlier.time) ||
        !warp.machine.is_new(FindingKind::race, site, earlier.site)) {
      return;
    }
    if (!knows_of(earlier, warp, access.lanes)) {
      if (access.owner != nullptr) {  // The race detector has the words for global memory.
        report_unordered(earlier, toucher());
      }
    } else if (!writes && !is_fenced(earlier, warp, access.lanes)) {
      report_missing_proxy_fence(earlier, toucher());
    }
  };
  for (const auto [first, bytes] : access.extents) {
    history.cells.for_each(first, bytes, [&](Cell& cell, std::uint32_t at, auto /*bytes*/) {
      position = at;
      check(cell.write);
      std::ranges::for_each(cell.sharers, check);
      if (const auto more = writes && cell.sharers[0].time >= floor
                                ? history.more_sharers.find(position)
                                : history.more_sharers.end();
          more != history.more_sharers.end()) {
        std::ranges::for_each(more->second, check);
      }
      if (writes && access.owner != nullptr) {  // From now on, this work stands for them.
        cell = {};
      }
    });
    if (!history.copies.empty()) {
      for (position = first; position < first + bytes; position += bytes_in_word) {
        check_for_copies(warp, site, {&region, &region.object, 1, bytes_in_word, filled(position)},
                         1, writes);
      }
    }
  }
}

void AsyncRaces::check_and_record(Warp& warp, const AsyncAccess& access, WorkId id) {
  std::vector<WorkCell>& cells = access.region->notes.of<WorkHistory>().cells;
  cells.resize(rows_for(access.region->data.size()));
  const WorkId first = first_id_in(access.owner);
  const AsyncWork& own = work(id);
  const bool writes = access.touch != Touch::read;
  const auto check = [&](WorkId earlier, std::size_t word) {
    if (earlier < first || earlier == id ||
        (own.touch == Touch::accumulate && work(earlier).touch == own.touch) ||
        is_over(work(earlier), warp, access.lanes)) {
      return;
    }
    // The race detector has the words for two blocks that meet in global memory.
    const bool is_far =
        access.owner == nullptr && (work(earlier).thread ^ own.thread) >> thread_bits != 0;
    if (!(is_far && work(earlier).witnesses.empty()) &&
        warp.machine.is_new(FindingKind::race, own.site, work(earlier).site)) {
      report_unfinished(work(earlier),
                        {warp, first_lane(access.lanes), own.site, writes, access.engine,
                         *access.region, place_in(*access.region, word * bytes_in_word)});
    }
  };
  const auto changed = [&](WorkCell cell, std::size_t word) {
    check(cell.writer, word);
    if (writes) {
      std::ranges::for_each(cell.readers, [&](WorkId reader) { check(reader, word); });
      return WorkCell{id};
    }
    auto* const same = std::ranges::find_if(cell.readers, [&](WorkId reader) {
      return reader >= first && work(reader).thread == own.thread &&
             work(reader).engine == own.engine;
    });
    *(same != cell.readers.end() ? same : std::ranges::min_element(cell.readers)) = id;
    return cell;
  };
  if (access.engine == AsyncAccess::Engine::wgmma && warp.index % 4 == 0) {
    const std::size_t word = access.extents[0].first / bytes_in_word;
    if (const WorkId writer = cells[word].writer; writer >= first && work(writer).form) {
      compare_layouts(warp, own.site, *access.form, work(writer));
    }
  }
  WorkCell before{~WorkId{0}};
  WorkCell after;
  for (const auto [start, bytes] : access.extents) {
    for (std::size_t word = rows_for(start); word < (start + bytes) / bytes_in_word; ++word) {
      if (cells[word] != before) {
        before = cells[word];
        after = changed(before, word);
      }
      cells[word] = after;
    }
  }
}

AsyncRaces::WorkId AsyncRaces::add_work(Warp& warp, Site site, const AsyncAccess& access) {
  const bool is_wgmma = access.engine == AsyncAccess::Engine::wgmma;
  const unsigned lane = first_lane(access.lanes);
  // All that one wgmma reads is over at the same time.
  if (is_wgmma && !works_.empty() && works_.back().operation == access.operation) {
    return next_id() - 1;
  }
  const WorkId id = next_id();
  works_.push_back(
      {access.engine, access.touch, site,
       is_wgmma ? warp.thread(0) / threads_in_warpgroup * threads_in_warpgroup : warp.thread(lane),
       access.operation, access.owner != nullptr ? access.barrier : nullptr,
       access.barrier != nullptr ? access.barrier->phase : 0});
  if (is_wgmma) {
    for (unsigned member = 0; member < threads_in_warpgroup / warp_size; ++member) {
      warp.block.warps[warp.index / 4 * 4 + member].notes.of<WarpWork>().wgmma.open.push_back(id);
    }
    return id;
  }
  works_.back().form = access.form != nullptr ? std::optional(*access.form) : std::nullopt;
  (access.barrier != nullptr ? access.barrier->notes.of<BarrierWork>().started
                             : warp.notes.of<WarpWork>().bulk[lane].open)
      .push_back(id);
  return id;
}

void AsyncRaces::on_async_access(Warp& warp, const Instruction& instruction,
                                 const AsyncAccess& access) {
  const Site site = warp.site(instruction);
  if (access.barrier != nullptr && access.touch != Touch::read) {
    on_mbarrier(warp, instruction, access.lanes, *access.barrier, BarrierUse::expect);
  }
  if (access.region->role == BufferRole::input || access.extents.empty()) {
    return;
  }
  const WorkId id = add_work(warp, site, access);
  if (access.owner != nullptr && access.engine != AsyncAccess::Engine::wgmma) {
    access.owner->notes.of<BlockWork>().copies.push_back(id);
  }
  check_and_record(warp, access, id);
  if (const AccessHistory& history = history_in(*access.region);
      !history.cells.empty() || !history.deferred.empty()) {
    check_plain_accesses(warp, site, access);
  }
  const Stamp stamp{
      races_.now(), warp.thread(first_lane(access.lanes)), site, access.touch, false, false, true};
  for (const auto [first, bytes] :
       access.extents.first(access.owner == nullptr ? access.extents.size() : 0)) {
    races_.check_global(&warp, stamp, {*access.region, first, bytes});
  }
}

// From here on they are not over when their own thread says so, but when the barrier does.
void AsyncRaces::on_copies_to_barrier(Warp& warp, LaneMask lanes, Mbarrier& barrier,
                                      std::uint32_t operation) {
  std::vector<PendingCopy>& started = warp.notes.of<PendingCopies>().started;
  for (PendingCopy& copy : started) {
    Access& destination = copy.destination;
    std::vector<Extent> extents;
    for (const unsigned lane : Lanes{destination.lanes & lanes}) {
      extents.push_back({destination.positions[lane], destination.bytes});
      std::fill_n(history_in(*destination.region).copies.begin() +
                      destination.positions[lane] / bytes_in_word,
                  rows_for(destination.bytes), Stamp{});
    }
    if (!extents.empty()) {
      const AsyncAccess access{operation,
                               AsyncAccess::Engine::thread,
                               destination.lanes & lanes,
                               Touch::write,
                               destination.region,
                               destination.owner,
                               extents,
                               &barrier};
      const WorkId id = add_work(warp, copy.site, access);
      check_and_record(warp, access, id);
      warp.notes.of<WarpWork>().copies.push_back(id);
    }
    destination.lanes &= ~lanes;
  }
  std::erase_if(started, [](const PendingCopy& copy) { return copy.destination.lanes == 0; });
}

void AsyncRaces::on_copy_wait(Warp& warp, LaneMask lanes, std::uint32_t /*groups_left*/) {
  add_witness(std::exchange(warp.notes.of<WarpWork>().copies, {}), warp, lanes,
              warp.current_site());
}

void AsyncRaces::add_witness(std::span<const WorkId> ids, const Warp& warp, LaneMask lanes,
                             Site site) {
  for (const WorkId id : ids) {
    AsyncWork& each = work(id);
    auto own = std::ranges::find(each.informed, warp.thread(0), &Witness::first_thread);
    own = own != each.informed.end() ? own : each.informed.insert(own, {0, warp.thread(0)});
    if ((lanes & ~own->lanes) != 0) {
      own->lanes |= lanes;
      each.witnesses.push_back({races_.now(), warp.thread(0), lanes, site});
    }
  }
}

void AsyncRaces::on_mbarrier(Warp& warp, const Instruction& instruction, LaneMask lanes,
                             Mbarrier& barrier, BarrierUse use) {
  auto& state = barrier.notes.of<BarrierWork>();
  const Site site = warp.site(instruction);
  if (use == BarrierUse::set_up) {
    state.set_up = {races_.now(), warp.thread(first_lane(lanes)), site};
    return;
  }
  const bool is_remote = barrier.block != nullptr && barrier.block != &warp.block;
  if (barrier.block != nullptr && !knows_of(state.set_up, warp, lanes) &&
      !warp.machine.has_error()) {
    warp.machine.report(
        FindingKind::race, site,
        fmt::format("Here {} uses {}, which {} may not yet have set up on {}. Put {} between the "
                    "set-up and the first use.",
                    warp.grid.thread_text(warp.thread(first_lane(lanes))), barrier.name(),
                    warp.grid.thread_text(state.set_up.thread),
                    warp.machine.line_text(state.set_up.site),
                    is_remote ? "a barrier of the whole cluster" : "__syncthreads()"),
        state.set_up.site);
  } else if (is_remote) {
    // A copy's own end is checked with the other block's.
    check_remote(warp, lanes, site, *barrier.block, use == BarrierUse::arrive);
  }
  if (use == BarrierUse::arrive) {
    const Knowledge history = history_of(warp, lanes, races_.tick());
    state.brought.ordered.join(instruction.releases ? history.ordered : fenced_by(warp, lanes));
    state.brought.announced.join(history.announced);
    state.brought.announced.join(instruction.releases ? VectorClock() : history.ordered);
  } else if (use == BarrierUse::pass) {
    learn(warp, lanes, state.released);
    add_witness(state.finished, warp, lanes, site);
  }
}

void AsyncRaces::on_landing(Mbarrier& barrier, std::uint32_t operation) {
  auto& state = barrier.notes.of<BarrierWork>();
  const auto end = std::ranges::find_if(state.started,
                                        [&](WorkId id) { return work(id).operation > operation; });
  for (const WorkId id : std::span(state.started.begin(), end)) {
    work(id).has_landed = true;
    state.landed.push_back(id);
  }
  state.started.erase(state.started.begin(), end);
}

void AsyncRaces::on_phase_end(Mbarrier& barrier) {
  auto& state = barrier.notes.of<BarrierWork>();
  state.released = state.brought;
  // Whoever sees this phase end has also seen the end of one that nobody waited for.
  std::erase_if(state.finished, [&](WorkId id) { return !work(id).witnesses.empty(); });
  std::ranges::copy(std::exchange(state.landed, {}), std::back_inserter(state.finished));
}

void AsyncRaces::on_group(Warp& warp, const Instruction& instruction, LaneMask lanes,
                          GroupUse use) {
  auto& own = warp.notes.of<WarpWork>();
  const auto apply = [&](WorkGroups& groups, LaneMask waiting) {
    if (use == GroupUse::bulk_commit || use == GroupUse::wgmma_commit) {
      std::ranges::for_each(groups.open, [&](WorkId id) { work(id).is_committed = true; });
      groups.committed.push_back(std::exchange(groups.open, {}));
    }
    for (; use == GroupUse::bulk_wait_for_reads &&
           groups.read + instruction.variant < groups.committed.size();
         ++groups.read) {
      for (const WorkId id : groups.committed[groups.read]) {
        add_witness(std::span(&id, work(id).touch == Touch::read ? 1 : 0), warp, waiting,
                    warp.site(instruction));
      }
    }
    for (; (use == GroupUse::bulk_wait || use == GroupUse::wgmma_wait) &&
           groups.committed.size() > instruction.variant;
         groups.committed.pop_front()) {
      add_witness(groups.committed.front(), warp, waiting, warp.site(instruction));
      groups.read -= groups.read > 0 ? 1 : 0;
    }
  };
  if (use >= GroupUse::wgmma_fence) {
    apply(own.wgmma, lanes);
    return;
  }
  for (auto& [lane, groups] : own.bulk) {
    if (has_lane(lanes, lane)) {
      apply(groups, lane_bit[lane]);
    }
  }
}

}  // namespace labrun::sim
