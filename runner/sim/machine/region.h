// A Region: the bytes of one allocation, variable or stack, with what the checks remember of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "model/plan.h"
#include "sim/checks/access_history.h"
#include "sim/code/image.h"

namespace labrun::sim {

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
  std::vector<std::byte> data;
  std::vector<Origin> marks;               // One for each byte, or empty while all are written.
  std::vector<std::uint8_t> written_bits;  // Of each marked byte; empty while there are none.
  std::vector<std::uint32_t> writers;      // Of each byte; see checks/data_flow.h.
  std::uint32_t narrowest_write = 16;
  std::unique_ptr<Pages> pages;
  std::vector<bool> pages_on_gpu;  // Of managed memory, while counting.
  AccessHistory history;

  bool is_output() const { return role == BufferRole::output || role == BufferRole::in_out; }

  // Where a position in the data lies in the whole buffer.
  std::uint32_t offset_of(std::uint32_t position) const {
    return pages ? pages->starts[position / Pages::bytes] + position % Pages::bytes : position;
  }
  std::string element(std::uint32_t position, std::uint32_t bytes) const {
    return object.element(offset_of(position), bytes);
  }
};

// The lanes of one request that fall in one object.
struct Access {
  Region* region = nullptr;
  const Object* object = nullptr;  // The region's own, or one of the variables on a stack.
  LaneMask lanes = 0;
  std::uint32_t bytes = 0;        // For each lane.
  Row positions;                  // In the region's data. The other lanes repeat one of these.
  std::uint32_t start = 0;        // Where the object begins for lane 0,
  std::uint32_t lane_stride = 0;  // and how much further for each lane after it.

  std::uint32_t offset(unsigned lane) const {
    return region->offset_of(positions[lane]) - start - lane * lane_stride;
  }
  std::string element(unsigned lane) const { return object->element(offset(lane), bytes); }
};

}  // namespace labrun::sim
