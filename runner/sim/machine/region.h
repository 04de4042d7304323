// A Region: the bytes of one allocation, variable or stack, and an access to them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "model/plan.h"
#include "sim/code/image.h"
#include "sim/machine/notes.h"
#include "sim/machine/region_bytes.h"

namespace labrun::sim {

class Block;

// Where an unwritten value came from: an index into the list that UnwrittenValues keeps, or one of
// the marks below.
using Origin = std::uint8_t;
inline constexpr Origin is_written = 0;
inline constexpr Origin after_error =
    253;  // The error has been reported; or, in a sample, it is unknown.
inline constexpr Origin unset_register = 254;  // No instruction has computed with it yet.
inline constexpr Origin never_written = 255;

// The part of a buffer that a Region holds, if that is not all of it. See machine/pages.h.
struct Pages {
  static constexpr std::uint32_t bytes = 32;  // No aligned access straddles two.

  std::unordered_map<std::uint32_t, std::uint32_t> position_of;         // By the page's start.
  std::vector<std::uint32_t> starts;                                    // In the order of the data.
  std::function<void(std::size_t start, std::span<std::byte>)> supply;  // Empty if it is unknown.
};

struct Region {
  Object object;
  ptx::Space space = ptx::Space::global;
  BufferRole role = BufferRole::scratch;
  MemoryKind memory = MemoryKind::device;
  bool freed = false;
  RegionBytes data;
  std::vector<Origin> marks;               // One for each byte, or empty while all are written.
  std::vector<std::uint8_t> written_bits;  // Of each marked byte; empty while there are none.
  std::unique_ptr<Pages> pages;
  Notes notes;

  bool is_output() const { return role == BufferRole::output || role == BufferRole::in_out; }

  // Where a position in the data lies in the whole buffer.
  std::uint32_t offset_of(std::uint32_t position) const {
    return pages ? pages->starts[position / Pages::bytes] + position % Pages::bytes : position;
  }
  std::string element(std::uint32_t position, std::uint32_t bytes) const {
    return object.element(offset_of(position), bytes);
  }
};

// A block's index in its grid, times 1024, plus the thread's index in the block.
using ThreadId = std::uint32_t;
inline constexpr unsigned thread_bits = 10;

// All but `read` and `write` are strong operations, in the PTX manual's word.
enum class Touch : std::uint8_t {
  read,
  poll,  // A volatile, relaxed or acquire load, or an atomic that adds nothing.
  write,
  flag_write,  // The same kinds of store, or an exchange whose result is dropped.
  accumulate,  // An atomic such as a sum, whose result is dropped. Any order gives the same.
  atomic,
  compare,  // An atomic that is often tried after a plain look: compare-and-swap, min or max.
  extreme,  // A min or a max whose result is dropped.
};

inline bool is_strong(Touch touch) {
  return touch != Touch::read && touch != Touch::write;
}

// What one lane's access finds in memory.
using LaneBytes = std::array<std::byte, 16>;

// The lanes of one request that fall in one object.
struct Access {
  Region* region = nullptr;
  const Object* object = nullptr;  // The region's own, or one of the variables on a stack.
  LaneMask lanes = 0;
  std::uint32_t bytes = 0;        // For each lane.
  Row positions;                  // In the region's data. The other lanes repeat one of these.
  std::uint32_t start = 0;        // Where the object begins for lane 0,
  std::uint32_t lane_stride = 0;  // and how much further for each lane after it.
  bool asynchronous = false;      // It is over only when the thread has waited for it.
  // The whole warp takes words, and each eight lanes take theirs from the 32 bytes of the data that
  // `window` gives. So it is when they read neighbours, or all the same.
  bool is_compact = false;
  bool is_contiguous = false;  // If set, it is compact, and each lane takes the next word.
  Block* owner = nullptr;      // Of shared memory.

  std::uint32_t offset(unsigned lane) const {
    return region->offset_of(positions[lane]) - start - lane * lane_stride;
  }
  // Where those 32 bytes begin, moved back if they would reach past the end.
  std::uint32_t window(unsigned octet) const {
    return std::min(positions[octet * octet_lanes], object->bytes / 4 * 4 - 32);
  }
  LaneBytes bytes_of(unsigned lane) const {
    LaneBytes value{};
    std::copy_n(&region->data[positions[lane]], std::min<std::size_t>(bytes, value.size()),
                value.begin());
    return value;
  }
  std::string element(unsigned lane) const { return object->element(offset(lane), bytes); }
};

}  // namespace labrun::sim
