// A Footprint: the bytes of one pinned or managed allocation that one kernel read, or wrote.
#pragma once

#include <cstdint>
#include <vector>

namespace labrun {

struct AddressRange {
  std::uint64_t first = 0;
  std::uint64_t end = 0;
};

struct Footprint {
  std::uint32_t step = 0;  // The launch's index in the Plan.
  bool writes = false;
  std::vector<AddressRange> ranges;  // In order, and none touches the next.
};

}  // namespace labrun
