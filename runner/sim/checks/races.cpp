#include "sim/checks/races.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "support/error.h"

namespace labrun::sim {
namespace {

constexpr std::size_t max_sharers_of_a_cell = 64;
constexpr std::size_t max_cells_with_more_sharers = 1 << 15;

bool is_atomic(Touch touch) {
  return touch >= Touch::accumulate;
}

// 0 for one thread, 1 within a warp, 2 within a block, 3 between blocks.
int distance(ThreadId first, ThreadId second) {
  const ThreadId differing = first ^ second;
  return int{differing != 0} + int{differing >= warp_size} + int{differing >= 1U << thread_bits};
}

bool is_out_of_scope(const Stamp& first, const Stamp& second) {
  return (first.block_scope || second.block_scope) && distance(first.thread, second.thread) == 3;
}

// What it means if nothing orders two accesses.
enum class Overlap { harmless, either_order, race };

Overlap overlap_of(const Stamp& first, const Stamp& second) {
  const auto [weaker, stronger] = std::minmax(first.touch, second.touch);
  if (stronger <= Touch::poll) {
    return Overlap::harmless;
  }
  // Nobody looks at either result, so nothing can make up for a store that wipes out a sum.
  const bool loses_sum =
      weaker == Touch::flag_write && (stronger == Touch::accumulate || stronger == Touch::extreme);
  if (!is_strong(weaker) || !is_strong(stronger) || is_out_of_scope(first, second) || loses_sum) {
    return Overlap::race;
  }
  return weaker == Touch::poll || stronger == Touch::flag_write ? Overlap::either_order
                                                                : Overlap::harmless;
}

}  // namespace

// How one warp, or else a copy, leaves its stamps in the cells of a region.
class Stamper {
 public:
  Stamper(AccessHistory& region, Time over_before, const Warp* warp)
      : history(region),
        floor(over_before),
        barrier_(warp != nullptr ? order_of(*warp).block->last_barrier : 0),
        keeps_more_(warp != nullptr && warp->grid.image.has_fences) {}

  // Both take the thread apart from the stamp, since copying a stamp that was just changed is slow.
  [[gnu::always_inline]] void put(Cell& cell, std::uint32_t first_byte, const Stamp& stamp,
                                  ThreadId thread) const {
    if (!is_write(stamp.touch)) {
      add(cell, first_byte, stamp, thread);
      return;
    }
    cell.write = stamp;
    cell.write.thread = thread;
    if (!stamp.changed_nothing) {
      cell.sharers = {};
    }
  }

  [[gnu::always_inline]] void add(Cell& cell, std::uint32_t first_byte, const Stamp& stamp,
                                  ThreadId thread) const {
    const auto remoteness = [&](const Stamp& other) {
      const int apart = distance(other.thread, thread);
      return other.time < floor || (apart < 3 && other.time < barrier_) ? 0 : apart;
    };
    auto& [latest, farthest] = cell.sharers;
    if (latest.time >= floor) {
      // An atomic says more than a read does, so a thread's own read does not displace it.
      const bool says_more = latest.touch > stamp.touch;
      if (std::max(remoteness(latest), int{says_more}) >= std::max(remoteness(farthest), 1)) {
        std::swap(farthest, latest);
      }
      if (keeps_more_ && remoteness(latest) != 0) {
        keep(first_byte, latest);
      }
    }
    latest = stamp;
    latest.thread = thread;
  }

  // For reads that can be in conflict with nothing so far.
  void add(const DeferredRead& read) const {
    // Of neighbouring lanes that read one place, only the first and the last two leave a trace.
    const LaneMask repeats =
        keeps_more_ ? 0 : lanes_after(read.positions, 0) & read.lanes & read.lanes << 1;
    const Stamp stamp = read.stamp;
    history.cells.for_lanes(read.positions, read.lanes & ~(repeats & repeats >> 1 & repeats >> 2),
                            read.bytes, [&](Cell& cell, std::uint32_t first, unsigned lane) {
                              add(cell, first, stamp, stamp.thread + lane);
                            });
  }

  void add_deferred() const {
    if (history.deferred.front().stamp.time >= floor) {
      for (const DeferredRead& read : history.deferred) {
        add(read);
      }
    }
    history.deferred.clear();
  }

  AccessHistory& history;
  const Time floor;

 private:
  [[gnu::noinline]] void keep(std::uint32_t first_byte, const Stamp& sharer) const {
    if (history.more_sharers.size() < max_cells_with_more_sharers) {
      std::vector<Stamp>& more = history.more_sharers[first_byte];
      if (!more.empty() && more.back().time < floor) {
        more.clear();
      }
      if (more.size() < max_sharers_of_a_cell) {
        more.push_back(sharer);
      }
    }
  }

  Time barrier_;
  bool keeps_more_;
};

void RaceDetector::refuse_long_launch() {
  throw Unsupported(
      "This launch has more than three billion barriers and atomics, which is more than the "
      "simulator can check for races.");
}

// A race between a step before this and one after it, in another stream, is missed.
void RaceDetector::restart_clock() {
  machine_.memory.for_each_region([](Region& region) { history_in(region) = AccessHistory(); });
  now_ = 1;
  for (StepRecord& step : steps_) {
    step.start = now_;
  }
}

void RaceDetector::begin_step(const Plan& plan, std::size_t index) {
  const Step& step = plan.steps[index];
  if (index == 0) {  // An animation runs one Plan after another.
    steps_by_stream_.clear();
    steps_seen_ = 0;
  }
  if (now_ > latest_start) {
    restart_clock();
  }
  steps_.resize(index + 1);
  StepRecord& record = steps_[index] = {global_floor_ = step_start_ = tick(), step.stream};
  for (const std::uint32_t before : step.after) {
    for (const auto& [stream, end] : steps_[before].follows) {
      record.follows[stream] = std::max(record.follows[stream], end);
    }
  }
  record.follows[step.stream] = index + 1;
  for (; steps_seen_ < plan.steps.size(); ++steps_seen_) {
    several_streams_ = several_streams_ || plan.steps[steps_seen_].stream != 0;
  }
  for (const auto& [stream, steps] : steps_by_stream_) {
    const auto first_concurrent = std::ranges::partition_point(
        steps, [this](std::size_t earlier) { return follows(earlier); });
    if (first_concurrent != steps.end()) {
      global_floor_ = std::min(global_floor_, steps_[*first_concurrent].start);
    }
  }
  steps_by_stream_[step.stream].push_back(index);
  const GraphLaunch* const graph =
      plan.graph_launches.empty() ? nullptr : &plan.graph_launches.back();
  graph_start_ = graph != nullptr && index - graph->first_step < graph->steps
                     ? std::optional<std::size_t>(graph->first_step)
                     : std::nullopt;
  flags_.clear();
  stale_.clear();
}

void RaceDetector::repeat_last_step() {
  steps_.back().start = steps_[steps_.size() - 2].start;
}

bool RaceDetector::follows(std::size_t earlier) const {
  const auto over = steps_.back().follows.find(steps_[earlier].stream);
  return over != steps_.back().follows.end() && earlier < over->second;
}

void RaceDetector::end_step() {
  for (auto& [site, race] : std::exchange(possible_guesses_, {})) {
    if (!first_guesses_.contains(site)) {
      machine_.report(FindingKind::race, site, std::move(race.message), race.other, race.region);
    }
  }
  for (auto& [site, race] : std::exchange(unordered_strong_, {})) {
    if (!polling_sites_.contains(site)) {
      machine_.suspect(FindingKind::race, site, std::move(race.message), race.other);
    }
  }
}

Time RaceDetector::floor_for(const Warp& warp, const Region& region) const {
  if (region.space != ptx::Space::shared) {
    return global_floor_;
  }
  const BlockOrder& block = *order_of(warp).block;
  return warp.grid.launch.cluster.count() > 1 ? block.start : block.last_barrier;
}

void RaceDetector::settle(const Warp& warp, Region& region) const {
  if (!history_in(region).deferred.empty()) {
    Stamper(history_in(region), floor_for(warp, region), &warp).add_deferred();
  }
}

bool RaceDetector::is_ordered(const Conflict& conflict, const Warp* warp) const {
  const auto& [earlier, later, region, position, bytes] = conflict;
  if (earlier.time < step_start_) {
    const auto next = std::ranges::upper_bound(steps_, earlier.time, {}, &StepRecord::start);
    return next == steps_.begin() || follows(static_cast<std::size_t>(next - steps_.begin()) - 1);
  }
  return warp == nullptr || happens_before(earlier, *warp, later.thread % warp_size);
}

void RaceDetector::compare(const Stamp& earlier, Conflict& conflict, const Warp* warp) {
  const Overlap overlap = overlap_of(earlier, conflict.later);
  conflict.earlier = earlier;
  if (overlap == Overlap::harmless || is_ordered(conflict, warp)) {
    return;
  }
  const unsigned lane = conflict.later.thread % warp_size;
  const bool in_this_launch = warp != nullptr && earlier.time >= step_start_;
  // CUB's kernels rest on more than the memory model promises, and their users cannot change that.
  if (in_this_launch && machine_.is_in_library(earlier.site) &&
      machine_.is_in_library(conflict.later.site)) {
    return;
  }
  if (overlap == Overlap::either_order) {
    if (!in_this_launch || !was_announced(earlier, *warp, lane)) {
      suspect(conflict, warp);
    }
    return;
  }
  const bool can_be_observed = in_this_launch && earlier.touch >= Touch::flag_write &&
                               !is_out_of_scope(earlier, conflict.later);
  if (machine_.is_new(FindingKind::race, conflict.later.site, earlier.site) &&
      !(can_be_observed &&
        flags_.was_observed(earlier, *conflict.region, conflict.position, *warp, lane))) {
    report(conflict, warp);
  }
}

void RaceDetector::compare_cell(const Stamper& stamper, const Cell& cell, std::uint32_t first_byte,
                                Conflict& conflict, const Warp* warp) {
  AccessHistory& history = stamper.history;
  const Stamp& stamp = conflict.later;
  const auto compare_with = [&](const Stamp& earlier) {
    if (earlier.time >= stamper.floor && std::max(earlier.touch, stamp.touch) > Touch::poll) {
      compare(earlier, conflict, warp);
    }
  };
  compare_with(cell.write);
  compare_with(cell.sharers[0]);
  compare_with(cell.sharers[1]);
  if (is_write(stamp.touch) && !history.more_sharers.empty()) {
    if (const auto more = history.more_sharers.extract(first_byte)) {
      std::ranges::for_each(more.mapped(), compare_with);
    }
  }
}

void RaceDetector::remember(const Warp& warp, const Access& access, const Stamp& first,
                            LaneMask unchanged) {
  Region& region = *access.region;
  AccessHistory& history = history_in(region);
  const Touch touch = first.touch;
  const Time floor = floor_for(warp, region);
  const Stamper stamper(history, floor, &warp);
  const bool is_safe_read = touch == Touch::read && history.last_write < floor;
  const bool defers = is_safe_read && region.space == ptx::Space::shared;
  if (!history.deferred.empty() && (!defers || history.deferred.front().stamp.time < floor ||
                                    history.deferred.size() == max_deferred_reads)) {
    stamper.add_deferred();
  }
  if (is_safe_read) {
    const DeferredRead read(access, first.time, first.thread, first.site);
    defers ? history.deferred.push_back(read) : stamper.add(read);
    return;
  }
  history.last_write = touch > Touch::poll ? now_ : history.last_write;
  const bool stores_unknown = machine_.sampling() && is_write(touch) && !region.marks.empty();
  const bool commutes = touch == Touch::read || (touch == Touch::accumulate && !first.block_scope);
  const bool has_more = is_write(touch) && !history.more_sharers.empty();
  std::array stamps{first, first};
  stamps[1].changed_nothing = true;
  const auto touch_cell = [&](Cell& cell, std::uint32_t at, unsigned lane) {
    const ThreadId thread = first.thread + lane;
    const auto is_plainly_safe = [&](const Stamp& earlier) {
      return earlier.time < floor || (earlier.thread == thread && earlier.time >= step_start_) ||
             (commutes && earlier.touch == touch && !earlier.block_scope);
    };
    // An unknown value is taken to be new, unless other threads are storing theirs there too.
    const bool changed_nothing =
        stores_unknown && region.marks[access.positions[lane]] != is_written
            ? cell.write.time >= floor
            : has_lane(unchanged, lane);
    const Stamp& stamp = stamps[changed_nothing ? 1 : 0];
    if (has_more || !is_plainly_safe(cell.write) || !is_plainly_safe(cell.sharers[0]) ||
        !is_plainly_safe(cell.sharers[1])) {
      Conflict conflict{{}, stamp, &region, access.positions[lane], access.bytes};
      conflict.later.thread = thread;
      compare_cell(stamper, cell, at, conflict, &warp);
    }
    stamper.put(cell, at, stamp, thread);
  };
  // Most stores change what nothing has touched since it was put in order.
  const auto store_in_cell = [&, floor, first](Cell& cell, std::uint32_t at, unsigned lane) {
    if (std::max({cell.write.time, cell.sharers[0].time, cell.sharers[1].time}) < floor) {
      cell.write = first;
      cell.write.thread += lane;
      cell.sharers = {};
    } else {
      touch_cell(cell, at, lane);
    }
  };
  if (is_write(touch) && unchanged == 0 && !has_more && !stores_unknown) {
    history.cells.for_lanes(access.positions, access.lanes, access.bytes, store_in_cell);
  } else {
    history.cells.for_lanes(access.positions, access.lanes, access.bytes, touch_cell);
  }
}

void RaceDetector::check(Warp& warp, const Instruction& instruction, const Access& access,
                         Touch touch, LaneMask unchanged) {
  const Region& region = *access.region;
  const bool is_shared = region.space == ptx::Space::shared;
  if (touch != Touch::poll && touch != Touch::flag_write) {
    footprints.note(access, touch != Touch::read);
  }
  // A write to an input is an error anyway, so the reads of one need no history.
  if (!is_shared && (region.space != ptx::Space::global || region.role == BufferRole::input)) {
    return;
  }
  const Site site = warp.site(instruction);
  if (instruction.read_only) {
    check_read_only(warp, access, site);
  }
  if (touch == Touch::read) {
    order_of(warp).last_read(region) = site;
  } else if (touch >= Touch::compare) {
    first_guesses_.insert(order_of(warp).last_read(region));
  }
  const bool writes_flag = touch >= Touch::flag_write;
  const Stamp first{writes_flag ? tick() : now_, warp.thread(0), site, touch,
                    instruction.block_scope};
  // A blind atomic tells its thread nothing, so no program can rest on what it happened to read.
  if (touch == Touch::poll || touch == Touch::atomic || touch == Touch::compare) {
    flags_.read(warp, instruction, access, first);
  }
  // Cooperative groups order their own scratch memory by means that only the toolkit may rely on.
  if (&region != &warp.block.shared[reserved_shared_slot]) {
    remember(warp, access, first, unchanged);
  }
  if (writes_flag || instruction.updates) {
    const LaneMask failed = touch >= Touch::compare ? unchanged : 0;
    flags_.write(warp, instruction, access, access.lanes & ~failed, first);
  } else if (touch == Touch::write) {
    flags_.forget(access);
  }
}

// The read-only cache is not kept up to date, whatever orders the two accesses.
void RaceDetector::check_read_only(const Warp& warp, const Access& access, Site site) {
  AccessHistory& history = history_in(*access.region);
  for (const unsigned lane : Lanes{history.last_write < step_start_ ? 0 : access.lanes}) {
    history.cells.for_each(
        access.positions[lane], access.bytes, [&](Cell& cell, auto... /*where*/) {
          for (const Stamp& earlier : {cell.write, cell.sharers[0], cell.sharers[1]}) {
            if (earlier.time < step_start_ || earlier.touch <= Touch::poll ||
                earlier.changed_nothing ||
                !machine_.is_new(FindingKind::race, site, earlier.site)) {
              continue;
            }
            machine_.report(
                FindingKind::race, site,
                fmt::format("This reads {} through the read-only cache ({}) after {} "
                            "of the same launch wrote it on {}. That cache can keep the old value, "
                            "even after a barrier or a fence. Use a plain read here.",
                            access.element(lane),
                            machine_.conditions.whole_program ? "__ldg, ld.global.nc or a texture"
                                                              : "__ldg or ld.global.nc",
                            warp.grid.thread_text(earlier.thread),
                            machine_.line_text(earlier.site)),
                earlier.site, access.region->object.name);
          }
        });
  }
}

void RaceDetector::transfer(Range range, Touch touch, Site site) {
  if (several_streams_) {
    check_global(nullptr, {now_, 0, site, touch}, range);
  }
}

void RaceDetector::check_global(const Warp* warp, const Stamp& stamp, Range range) {
  AccessHistory& history = history_in(range.region);
  history.last_write = stamp.touch > Touch::poll ? now_ : history.last_write;
  const Stamper stamper(history, global_floor_, warp);
  Conflict conflict{.later = stamp, .region = &range.region};
  history.cells.for_each(static_cast<std::uint32_t>(range.first),
                         static_cast<std::uint32_t>(range.bytes),
                         [&](Cell& cell, std::uint32_t first, std::uint32_t bytes) {
                           conflict.position = first;
                           conflict.bytes = bytes;
                           compare_cell(stamper, cell, first, conflict, warp);
                           stamper.put(cell, first, stamp, stamp.thread);
                         });
}

void RaceDetector::report(const Conflict& conflict, const Warp* warp) {
  const auto& [earlier, later, region, position, bytes] = conflict;
  FindingKind kind = FindingKind::race;
  if (is_write(earlier.touch) && is_write(later.touch)) {
    kind = later.changed_nothing ? FindingKind::same_value_write : kind;
  } else if ((earlier.changed_nothing || later.changed_nothing) && !is_atomic(earlier.touch) &&
             !is_atomic(later.touch)) {
    return;  // The reader gets the same value on either side of the write.
  }
  if (!machine_.is_new(kind, later.site, earlier.site)) {
    return;
  }
  const bool later_reads = later.touch == Touch::read;
  const Stamp& reader = later_reads ? later : earlier;
  const Stamp& other = later_reads ? earlier : later;
  if (reader.touch != Touch::read || other.touch < Touch::compare) {
    std::vector<FindingThread> threads;
    if (warp != nullptr && earlier.time >= step_start_) {
      threads = {warp->grid.indices_of(later.thread), warp->grid.indices_of(earlier.thread)};
    }
    const bool spans_cluster =
        region->space == ptx::Space::shared && distance(earlier.thread, later.thread) == 3;
    machine_.report(kind, later.site,
                    spans_cluster && kind == FindingKind::race
                        ? describe_in_cluster(conflict, *warp)
                        : describe(conflict, warp),
                    earlier.site, region->object.name, std::move(threads));
  } else if (!possible_guesses_.contains(reader.site)) {
    possible_guesses_[reader.site] = {other.site, describe(conflict, warp), region->object.name};
  }
}

std::string RaceDetector::describe_in_cluster(const Conflict& conflict, const Warp& warp) const {
  const auto one = [&](const Stamp& stamp) {
    return fmt::format("{} {} it on {}", warp.grid.thread_text(stamp.thread),
                       stamp.touch <= Touch::poll ? "reads" : "writes",
                       machine_.line_text(stamp.site));
  };
  return fmt::format(
      "Two blocks of a cluster race for {}: {}, {}, and either may come first. __syncthreads() "
      "does not reach another block: put a barrier of the whole cluster, such as cluster.sync(), "
      "between the two.",
      conflict.region->element(conflict.position, conflict.bytes), one(conflict.earlier),
      one(conflict.later));
}

void RaceDetector::suspect(const Conflict& conflict, const Warp* warp) {
  const bool earlier_reads = conflict.earlier.touch == Touch::poll;
  const Stamp& blamed = earlier_reads ? conflict.earlier : conflict.later;
  const Stamp& writer = earlier_reads ? conflict.later : conflict.earlier;
  // Which of two atomic stores lands last is worth saying only about a result that is wrong.
  const bool may_matter = !blamed.changed_nothing && !machine_.conditions.whole_program;
  if (!writer.changed_nothing && (blamed.touch == Touch::poll || may_matter) &&
      !unordered_strong_.contains(blamed.site)) {
    unordered_strong_[blamed.site] = {
        writer.site, describe(conflict, warp) +
                         " `volatile` and atomics do not make one thread wait for another."};
  }
}

}  // namespace labrun::sim
