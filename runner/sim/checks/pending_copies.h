// Races with asynchronous copies. A copy may write at any moment from its start to its thread's
// wait, so it counts as a write at both ends, and any access in between is a race.
#pragma once

#include <vector>

#include "sim/checks/access_history.h"

namespace labrun::sim {

struct PendingCopy {
  Access destination;  // Its lanes are those that have yet to wait.
  Row group;
  LaneMask unchanged = 0;
  Site site = 0;
};

// Those that a warp's lanes have started and not yet waited for.
struct PendingCopies {
  std::vector<PendingCopy> started;
};

// `unchanged` are the lanes that copy what was there already.
void note_copy(Warp& warp, const Instruction& instruction, const Access& destination,
               LaneMask unchanged, Time now);

// A wait for all but the latest groups of each lane.
void finish_copies(Warp& warp, LaneMask lanes, std::uint32_t groups_left, Time now);

// Reports those of `lanes` that touch what a copy is under way to.
void check_for_copies(const Warp& warp, Site site, const Access& access, LaneMask lanes,
                      bool writes);

}  // namespace labrun::sim
