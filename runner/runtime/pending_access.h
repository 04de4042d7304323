// A PendingAccess: work that goes on beside the host, and the bytes of one allocation that it
// touches.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "model/footprint.h"
#include "model/plan.h"
#include "runtime/stream_order.h"

namespace labrun::runtime {

struct PendingAccess {
  StreamOrder::Point point;
  std::string_view work;  // "copy", "memset", "kernel" or "host function".
  SourceLine where;
  bool writes = false;
  std::vector<AddressRange> ranges;  // In order.
  // Of a 2D copy or memset, whose one range has gaps. Otherwise 0.
  std::size_t pitch = 0;
  std::size_t row_bytes = 0;

  bool touches(Address first, std::size_t bytes) const;
};

// The bytes from the start of the first row to the end of the last; SIZE_MAX if they overflow.
std::size_t extent_of(std::size_t row_bytes, std::size_t rows, std::size_t pitch);

}  // namespace labrun::runtime
