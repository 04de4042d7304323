#include "runtime/pending_access.h"

#include <algorithm>
#include <cstdint>

namespace labrun::runtime {

bool PendingAccess::touches(Address first, std::size_t bytes) const {
  const auto range = std::ranges::upper_bound(ranges, first, {}, &AddressRange::end);
  if (range == ranges.end() || first + bytes <= range->first) {
    return false;
  }
  if (pitch == 0 || first < range->first) {
    return true;
  }
  const std::size_t column = (first - range->first) % pitch;
  return column < row_bytes || column + bytes > pitch;
}

std::size_t extent_of(std::size_t row_bytes, std::size_t rows, std::size_t pitch) {
  std::size_t extent = 0;
  const bool overflows = __builtin_mul_overflow(rows - 1, pitch, &extent) ||
                         __builtin_add_overflow(extent, row_bytes, &extent);
  return overflows ? SIZE_MAX : extent;
}

}  // namespace labrun::runtime
