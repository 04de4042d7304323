// What the race detector remembers about one region of memory.
#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <unordered_map>
#include <vector>

#include "sim/machine/region.h"

namespace labrun::sim {

// One clock serves a whole case and ticks at every synchronisation, so an access came before a
// synchronisation exactly if its time is smaller. Time 0 is "never".
using Time = std::uint32_t;

struct Stamp {
  Time time = 0;
  ThreadId thread = 0;
  Site site = 0;
  Touch touch = Touch::read;
  bool block_scope : 1 = false;      // An atomic that is one only among the threads of its block.
  bool changed_nothing : 1 = false;  // A write of the value that was already there.
  bool by_tma : 1 = false;
};

// Any number of threads may read a location, or use atomics on it. Two of them are enough to keep:
// the latest, and the one farthest from it, since no later thread is close to both.
struct Cell {
  Stamp write;
  std::array<Stamp, 2> sharers;
};

inline constexpr std::size_t max_deferred_reads = 4096;

struct DeferredRead {
  Row positions;
  LaneMask lanes = 0;
  std::uint32_t bytes = 0;
  Stamp stamp;  // Of lane 0.
};

struct AccessHistory {
  std::vector<Cell> cells;
  unsigned cell_shift = 2;  // A cell covers 4 bytes, until a narrower access splits them all.
  // Two sharers stand for all only where barriers do the ordering. In a kernel with fences, any one
  // may be the thread that a writer has not heard from. These are by the cell's first byte.
  std::unordered_map<std::size_t, std::vector<Stamp>> more_sharers;
  Time last_write = 0;
  // Reads of shared memory that nothing has written since the last barrier. Most are followed by
  // another barrier before any write, and so never need to reach the cells.
  std::vector<DeferredRead> deferred;
  // For each word of shared memory, the asynchronous copy that is under way to it, if any.
  std::vector<Stamp> copies;
  std::set<Site> copy_sites;
};

inline AccessHistory& history_in(const Region& region) {
  return region.notes.of<AccessHistory>();
}

}  // namespace labrun::sim
