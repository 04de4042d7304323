#include "sim/checks/host_tally.h"

#include <algorithm>
#include <utility>

namespace labrun::sim {
namespace {

// The host's page. A driver moves larger groups of them, by rules of its own.
constexpr std::size_t page_bytes = 4096;

struct ManagedPages {
  std::vector<bool> on_gpu;
};

Side side_of(const Region& region, std::size_t offset) {
  const std::size_t page = offset / page_bytes;
  const std::vector<bool>& on_gpu = region.notes.of<ManagedPages>().on_gpu;
  const bool has_moved = page < on_gpu.size() && on_gpu[page];
  return region.memory == MemoryKind::device || has_moved ? Side::gpu : Side::host;
}

// The bytes of a region if it is `solve`'s own and of this kind, or else 0.
std::uint64_t own_bytes(const Region& region, MemoryKind kind) {
  return region.role == BufferRole::scratch && region.memory == kind ? region.data.size() : 0;
}

std::uint64_t own_bytes_on_gpu(const Region& region) {
  return own_bytes(region, MemoryKind::device) + own_bytes(region, MemoryKind::managed);
}

}  // namespace

std::uint64_t move_pages(Region& region, std::size_t first, std::size_t bytes, Side to) {
  if (region.memory != MemoryKind::managed || bytes == 0) {
    return 0;
  }
  std::vector<bool>& on_gpu = region.notes.of<ManagedPages>().on_gpu;
  on_gpu.resize(region.data.size() / page_bytes + 1);
  std::uint64_t moved = 0;
  for (std::size_t page = first / page_bytes; page * page_bytes < first + bytes; ++page) {
    if (side_of(region, page * page_bytes) != to) {
      on_gpu[page] = to == Side::gpu;
      moved += std::min(page_bytes, region.data.size() - page * page_bytes);
    }
  }
  return moved;
}

void HostTally::begin_step(const Plan& plan, std::size_t index,
                           const std::function<bool(std::size_t)>& follows) {
  finish_prefetches(follows);
  tasks_.resize(index + 1);
  tasks_.back() = {.after = plan.steps[index].after};
}

void HostTally::count_launch(const Launch& launch) {
  tasks_.back().engine = Engine::kernels;
  tasks_.back().size = static_cast<double>(launch.grid.count() * launch.block.count());
}

void HostTally::count_copy(const Region& to, std::size_t to_offset, const Region& from,
                           std::size_t from_offset, std::size_t bytes) {
  counters_.copied_bytes += bytes;
  if (to.memory == MemoryKind::pageable || from.memory == MemoryKind::pageable) {
    counters_.pageable_bytes += bytes;
  }
  if (side_of(to, to_offset) != side_of(from, from_offset)) {
    count_crossing(tasks_.back(), side_of(to, to_offset), bytes);
  }
}

void HostTally::count_prefetch(Region& region, std::size_t first, std::size_t bytes, Side to) {
  prefetches_.push_back({tasks_.size() - 1, &region, first, bytes, to});
}

void HostTally::finish_prefetches() {
  finish_prefetches([](std::size_t) { return true; });
}

void HostTally::finish_prefetches(const std::function<bool(std::size_t)>& is_over) {
  for (const PendingPrefetch& prefetch : std::exchange(prefetches_, {})) {
    const auto& [step, region, first, bytes, to] = prefetch;
    if (!is_over(step)) {
      prefetches_.push_back(prefetch);
    } else if (const std::uint64_t moved = move_pages(*region, first, bytes, to); moved > 0) {
      count_crossing(tasks_[step], to, moved);
    }
  }
}

void HostTally::count_crossing(Task& task, Side to, std::uint64_t bytes) {
  counters_.link_bytes += bytes;
  task.engine = to == Side::gpu ? Engine::upload : Engine::download;
  task.size += static_cast<double>(bytes);
}

void HostTally::count_allocation(const Region& region) {
  held_bytes_ += own_bytes_on_gpu(region);
  counters_.allocated_bytes = std::max(counters_.allocated_bytes, held_bytes_);
  counters_.unfreed_bytes += own_bytes(region, MemoryKind::device);
}

void HostTally::count_release(const Region& region) {
  held_bytes_ -= own_bytes_on_gpu(region);
  counters_.unfreed_bytes -= own_bytes(region, MemoryKind::device);
}

void HostTally::count_pinning(const Region& region, bool pinned) {
  if (pinned) {
    counters_.unfreed_bytes += region.data.size();
  } else {
    counters_.unfreed_bytes -= region.data.size();
  }
}

HostCounters HostTally::counters(const Plan& plan, const Counters& kernels) const {
  HostCounters all = counters_;
  all.calls = plan.host_calls;
  all.touched_bytes = plan.host_touched_bytes;
  all.link_bytes += kernels.mapped_bytes + kernels.faulted_bytes;
  all.overlap = overlap_of(tasks_);
  return all;
}

}  // namespace labrun::sim
