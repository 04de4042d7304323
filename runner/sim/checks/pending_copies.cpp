#include "sim/checks/pending_copies.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/machine/block.h"

namespace labrun::sim {
namespace {

constexpr std::uint32_t word_bytes = 4;

std::span<Stamp> copies_over(const Access& access, unsigned lane) {
  return std::span(history_in(*access.region).copies)
      .subspan(access.positions[lane] / word_bytes, rows_for(access.bytes));
}

const Stamp* copy_under_way(const Access& access, unsigned lane) {
  const std::span<Stamp> copies = copies_over(access, lane);
  const auto found = std::ranges::find_if(copies, [](const Stamp& each) { return each.time != 0; });
  return found == copies.end() ? nullptr : &*found;
}

}  // namespace

void note_copy(Warp& warp, const Instruction& instruction, const Access& destination,
               LaneMask unchanged, Time now) {
  const Site site = warp.site(instruction);
  AccessHistory& history = history_in(*destination.region);
  history.copies.resize(rows_for(destination.region->data.size()));
  history.copy_sites.insert(site);
  auto& copies = warp.notes.of<PendingCopies>();
  PendingCopy copy{destination, warp.open_copy_group, unchanged, site};
  for (const unsigned lane : Lanes{destination.lanes}) {
    if (copy_under_way(destination, lane) != nullptr) {
      copy.destination.lanes &= ~lane_bit[lane];  // It repeats that copy, or has been reported.
    } else {
      std::ranges::fill(copies_over(destination, lane),
                        Stamp{now, warp.thread(lane), site, Touch::write});
    }
  }
  if (copy.destination.lanes != 0) {
    copies.started.push_back(copy);
  }
}

void finish_copies(Warp& warp, LaneMask lanes, std::uint32_t groups_left, Time now) {
  auto& copies = warp.notes.of<PendingCopies>();
  for (PendingCopy& copy : copies.started) {
    Access& destination = copy.destination;
    AccessHistory& history = history_in(*destination.region);
    for (const unsigned lane : Lanes{destination.lanes & lanes}) {
      if (!warp.wait_covers(lane, copy.group[lane], groups_left)) {
        continue;
      }
      destination.lanes &= ~lane_bit[lane];
      std::ranges::fill(copies_over(destination, lane), Stamp{});
      history.last_write = now;
      history.cells.for_each(destination.positions[lane], destination.bytes,
                             [&](Cell& cell, auto... /*where*/) {
                               cell.write = {now,       warp.thread(lane),
                                             copy.site, Touch::write,
                                             false,     has_lane(copy.unchanged, lane)};
                             });
    }
  }
  std::erase_if(copies.started,
                [](const PendingCopy& copy) { return copy.destination.lanes == 0; });
}

void check_for_copies(const Warp& warp, Site site, const Access& access, LaneMask lanes,
                      bool writes) {
  Machine& machine = warp.machine;
  for (const unsigned lane : Lanes{lanes}) {
    const Stamp* const copy = copy_under_way(access, lane);
    if (copy == nullptr || !machine.is_new(FindingKind::race, site, copy->site)) {
      continue;
    }
    const bool own = copy->thread == warp.thread(lane);
    machine.report(
        FindingKind::race, site,
        fmt::format(
            "{} is {} before its asynchronous copy has been waited for: {} started the copy on {}, "
            "and {} gets here while it may still be under way. Commit the copy and wait for its "
            "group first (__pipeline_commit and __pipeline_wait_prior, or cp.async.commit_group "
            "and cp.async.wait_group). A wait for N leaves the latest N groups under way{}.",
            access.element(lane), writes ? "overwritten" : "read",
            warp.grid.thread_text(copy->thread), machine.line_text(copy->site),
            own ? "the same thread" : warp.grid.thread_text(warp.thread(lane)),
            own ? ""
                : ", and covers only the thread's own copies, so __syncthreads() must come after "
                  "it"),
        copy->site, access.region->object.name);
  }
}

}  // namespace labrun::sim
