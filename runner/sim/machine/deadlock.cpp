// Puts into words why no thread of a cluster can go on.
#include <fmt/core.h>

#include <algorithm>

#include "sim/machine/cluster.h"
#include "support/lists.h"
#include "support/wording.h"

namespace labrun::sim {
namespace {

constexpr std::size_t most_listed_waits = 4;

// Warps of one block that wait for the same thing on the same line.
struct Waiters {
  Block* block = nullptr;
  Wait wait = Wait::none;
  unsigned barrier = 0;
  Site site = 0;
  std::vector<unsigned> warps;

  const Mbarrier* mbarrier() const {
    const auto found = block->mbarriers.find(barrier);
    return wait == Wait::mbarrier && found != block->mbarriers.end() ? &found->second : nullptr;
  }
};

// From the likeliest cause of the whole deadlock to the least likely.
enum class Lack { fewer_bytes, some_arrivals, more_bytes, warps, any_arrival, others };

Lack lack_of(const Waiters& waiters) {
  const Mbarrier* const barrier = waiters.mbarrier();
  if (barrier == nullptr) {
    return waiters.wait == Wait::warpgroup ? Lack::warps : Lack::others;
  }
  if (barrier->pending == 0) {
    return barrier->bytes_due() < 0 ? Lack::fewer_bytes : Lack::more_bytes;
  }
  return barrier->current.arrival != 0 ? Lack::some_arrivals : Lack::any_arrival;
}

std::vector<Waiters> waiters_in(Cluster& cluster) {
  std::vector<Waiters> all;
  for (Block& block : cluster.blocks) {
    for (const Warp& warp : block.warps) {
      for (const Path& path : warp.paths) {
        const bool repeats = path.wait == Wait::mbarrier || path.wait == Wait::cluster;
        const Site site =
            warp.outer_site(cluster.grid.image.code[path.pc - (repeats ? 0 : 1)], path.context);
        auto same = std::ranges::find_if(all, [&](const Waiters& each) {
          return each.block == &block && each.wait == path.wait && each.barrier == path.barrier &&
                 each.site == site;
        });
        if (path.wait == Wait::collective) {
          continue;
        }
        same = same != all.end() ? same : all.insert(same, {&block, path.wait, path.barrier, site});
        if (std::ranges::count(same->warps, warp.index) == 0) {
          same->warps.push_back(warp.index);
        }
      }
    }
  }
  // A producer is one warp among many, and the others wait for it.
  std::ranges::stable_sort(all, {}, [](const Waiters& each) {
    return std::pair{lack_of(each), each.warps.size()};
  });
  return all;
}

std::string who_waits(const Waiters& waiters) {
  const Grid& grid = waiters.block->grid;
  const std::vector<unsigned>& warps = waiters.warps;
  const std::string thread = grid.thread_text(waiters.block->warps[0].thread(0));
  const std::string subject = warps.size() == 1 ? fmt::format("warp {}", warps[0])
                              : warps.back() - warps[0] + 1 == warps.size()
                                  ? fmt::format("warps {} to {}", warps[0], warps.back())
                                  : fmt::format("{} warps", warps.size());
  const Mbarrier* const barrier = waiters.mbarrier();
  const std::string object =
      barrier != nullptr ? fmt::format("for phase {} of {}", barrier->phase, barrier->name())
      : waiters.wait == Wait::warpgroup ? "for the rest of the warpgroup"
      : waiters.wait == Wait::cluster   ? "for the rest of the cluster"
                                        : "at a barrier of the block";
  return fmt::format("{}{} wait{} on {} {}", subject,
                     thread.substr(std::min(thread.find(" of block"), thread.size())),
                     warps.size() == 1 ? "s" : "", grid.machine.line_text(waiters.site), object);
}

Blame cause_of(const Waiters& waiters) {
  const Machine& machine = waiters.block->grid.machine;
  const Mbarrier* const barrier = waiters.mbarrier();
  if (barrier == nullptr) {
    return {waiters.site, waiters.wait == Wait::warpgroup
                              ? "This wgmma never starts. It needs all 128 threads of a warpgroup, "
                                "which is four warps from a multiple of four on: let every "
                                "condition around it depend on threadIdx.x / 128."
                              : "This barrier never opens. Every thread of every block of the "
                                "cluster must arrive at it, unless it has returned."};
  }
  const PhaseRecord& record = barrier->current;
  if (barrier->pending == 0) {
    const std::string brought =
        record.landed_bytes == 0 ? "no copy reports to it"
                                 : fmt::format("its copies bring {} (the last is on {})",
                                               record.landed_bytes, machine.line_text(record.copy));
    return {
        record.expectation != 0 ? record.expectation : record.arrival,
        fmt::format(
            "A phase of {} never ends: it expects {} bytes, but {}. Expect the bytes of all copies "
            "that name this barrier, also the parts of a box that lie past the tensor's edge.",
            barrier->name(), record.expected_bytes, brought)};
  }
  if (record.arrival != 0) {
    return {
        barrier->set_up,
        fmt::format("A phase of {} never ends: it is set up here for {}, but gets only {} (the "
                    "last on {}). The count must be the number of arrivals in one phase: one for "
                    "each thread that calls arrive.",
                    barrier->name(), counted(static_cast<std::uint64_t>(barrier->count), "arrival"),
                    barrier->count - barrier->pending, machine.line_text(record.arrival))};
  }
  return {
      waiters.site,
      fmt::format(
          "This wait never ends: with parity {} it waits for phase {} of {}, counted from 0, and "
          "nothing arrives in that phase. Either an arrive is missing, or this thread waits more "
          "often than others arrive, or the parity is wrong: {}.",
          barrier->phase % 2, barrier->phase, barrier->name(),
          barrier->phase == 0 ? "a wait that should pass at once, as for a stage that has never "
                                "been filled, needs parity 1"
                              : "it flips each time that this barrier is used again")};
}

}  // namespace

bool report_deadlock(Cluster& cluster) {
  const std::vector<Waiters> all = waiters_in(cluster);
  if (std::ranges::all_of(all, [](const Waiters& each) { return each.wait == Wait::barrier; })) {
    return false;
  }
  Machine& machine = cluster.grid.machine;
  if (machine.has_error()) {
    return true;
  }
  const auto first =
      std::ranges::find_if(all, [](const Waiters& each) { return each.wait != Wait::barrier; });
  const std::optional<Blame> misuse = misused_mbarrier(*first->block);
  const Blame blame = misuse ? *misuse : cause_of(*first);
  const std::string list =
      joined(std::span(all).first(std::min(all.size(), most_listed_waits)), "; ", who_waits);
  machine.report(FindingKind::barrier_divergence, blame.site,
                 fmt::format("{} No thread can go on: {}.", blame.reason, list), first->site);
  return true;
}

}  // namespace labrun::sim
