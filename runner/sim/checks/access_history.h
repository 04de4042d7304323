// What the race detector remembers about one region of memory.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <deque>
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
  std::uint8_t padding : 5 = 0;  // So that stamps can be compared as words.

  bool operator==(const Stamp&) const = default;
};

// Any number of threads may read a location, or use atomics on it. Two of them are enough to keep:
// the latest, and the one farthest from it, since no later thread is close to both.
struct Cell {
  Stamp write;
  std::array<Stamp, 2> sharers;
};

// The lanes whose position is `distance` after that of the lane before.
LaneMask lanes_after(const Row& positions, std::uint32_t distance);

// The cells of a region, page by page. A cell covers 4 bytes, until a narrower access splits those
// of its page. That is nine times the data or more, so in a large region only the latest pages
// are open. The others are packed, with nothing lost: neighbouring cells mostly differ only in
// their threads, and by a fixed step.
class Cells {
 public:
  static constexpr std::uint32_t page_bytes = 512;

  explicit Cells(std::size_t most_open = 1 << 20) : most_open_(most_open) {}

  bool empty() const { return pages_.empty(); }

  // Calls visit(cell, its first byte, its bytes) for the cells that make up a range. None is wider
  // than `widest`.
  template <class Visit>
  void for_each(std::uint32_t first, std::uint32_t bytes, const Visit& visit,
                std::uint32_t widest = 4) {
    const auto shift = static_cast<unsigned>(std::countr_zero(first | bytes | widest | 4));
    for (std::uint32_t at = first; at != first + bytes;) {
      const std::uint32_t index = at / page_bytes;
      if (index >= pages_.size() || pages_[index].cells.empty() || pages_[index].shift > shift)
          [[unlikely]] {
        open(index, shift);
      }
      Page& page = pages_[index];
      const std::uint32_t width = 1U << page.shift;
      const std::uint32_t end = at + std::min(first + bytes - at, page_bytes - at % page_bytes);
      for (Cell* cell = &page.cells[at % page_bytes >> page.shift]; at != end; at += width) {
        visit(*cell++, at, width);
      }
    }
  }

  // Calls visit(cell, its first byte, lane) for those of each lane in turn.
  template <class Visit>
  void for_lanes(const Row& positions, LaneMask lanes, std::uint32_t bytes, const Visit& visit) {
    const LaneMask continuing = lanes_after(positions, bytes) & lanes & lanes << 1;
    const auto lane_shift = static_cast<unsigned>(std::countr_zero(bytes));
    for (const unsigned lane : Lanes{lanes & ~continuing}) {
      const auto count = 1 + static_cast<unsigned>(std::countr_one(continuing >> lane >> 1));
      const std::uint32_t first = positions[lane];
      for_each(
          first, count * bytes,
          [&](Cell& cell, std::uint32_t at, auto /*bytes*/) {
            visit(cell, at, lane + ((at - first) >> lane_shift));
          },
          bytes);
    }
  }

 private:
  // A stamp, and then `copies` more: each is the one `period` before it, with `step` added to its
  // thread.
  struct Run {
    Stamp stamp;
    std::uint8_t copies = 0;
    std::uint8_t period = 1;
    std::int16_t step = 0;
  };

  struct Page {
    std::vector<Cell> cells;
    std::vector<Run> runs;      // While it is packed: all writes, and then each of the sharers.
    unsigned shift = 2;         // A cell covers 2 to this power of bytes.
    bool is_irregular = false;  // Packing would save little, so it stays open.
  };

  void open(std::uint32_t index, unsigned shift);
  // Returns the room that its cells took, unless it is irregular.
  static std::vector<Cell> pack(Page& page);
  static void unpack(Page& page);

  std::vector<Page> pages_;
  std::deque<std::uint32_t> open_;  // The oldest first, and no irregular ones.
  std::size_t open_cells_ = 0;
  std::size_t most_open_;
};

inline constexpr std::size_t max_deferred_reads = 4096;

struct DeferredRead {
  DeferredRead(const Access& access, Time time, ThreadId first_thread, Site site)
      : positions(access.positions),
        lanes(access.lanes),
        bytes(access.bytes),
        stamp{time, first_thread, site} {}

  Row positions;
  LaneMask lanes;
  std::uint32_t bytes;
  Stamp stamp;  // Of lane 0.
};

struct AccessHistory {
  Cells cells;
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
