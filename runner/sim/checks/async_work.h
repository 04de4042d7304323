// What is remembered of one access by TMA or wgmma, and the findings about such accesses in words.
#pragma once

#include <optional>
#include <vector>

#include "sim/checks/ordering.h"

namespace labrun::sim {

// Lanes of one warp that have waited for the work, and so know that it is over.
struct Witness {
  Time time = 0;
  ThreadId first_thread = 0;
  LaneMask lanes = 0;
  Site site = 0;
};

struct AsyncWork {
  AsyncAccess::Engine engine = AsyncAccess::Engine::tma;
  Touch touch = Touch::read;
  Site site = 0;
  ThreadId thread = 0;  // For a wgmma, the first of the warpgroup.
  std::uint32_t operation = 0;
  // Only for work on shared memory, with which the barrier ends too.
  const Mbarrier* barrier = nullptr;
  std::uint32_t phase = 0;  // The barrier's, when the work began.
  bool has_landed = false;
  bool is_committed = false;
  std::optional<TileForm> form;
  std::vector<Witness> witnesses;
  std::vector<Witness> informed;  // Others that have been found to know, to save asking again.
};

// One side of a race with asynchronous work.
struct Toucher {
  Warp& warp;
  unsigned lane = 0;
  Site site = 0;
  bool writes = false;
  std::optional<AsyncAccess::Engine> engine;  // None for a plain access.
  const Region& region;
  std::string element;
};

void report_unfinished(const AsyncWork& work, const Toucher& later);
void report_unordered(const Stamp& earlier, const Toucher& later);
void report_missing_proxy_fence(const Stamp& write, const Toucher& reader);
void report_unfinished_at_exit(const AsyncWork& work, Block& block);
// `access` is to the shared memory of `owner` from another block.
void report_absent_block(Block& owner, const Stamp& access, bool is_too_early);

// A wgmma may mean to read a tile in another way than TMA wrote it, so this is only a suspect.
void compare_layouts(Warp& warp, Site site, const TileForm& descriptor, const AsyncWork& copy);

}  // namespace labrun::sim
