#include "sim/checks/footprints.h"

#include <algorithm>
#include <span>

namespace labrun::sim {
namespace {

void append(std::vector<AddressRange>& ranges, AddressRange range) {
  if (!ranges.empty() && ranges.back().first <= range.first && range.first <= ranges.back().end) {
    ranges.back().end = std::max(ranges.back().end, range.end);
  } else {
    ranges.push_back(range);
  }
}

std::vector<AddressRange> joined(std::vector<AddressRange> ranges) {
  std::ranges::sort(ranges, {}, &AddressRange::first);
  std::vector<AddressRange> apart;
  for (const AddressRange& range : ranges) {
    append(apart, range);
  }
  return apart;
}

}  // namespace

void Footprints::keep(const Access& access, bool writes) {
  constexpr std::size_t few = 1024;
  const auto start = addresses_.find(access.region);
  if (start == addresses_.end()) {
    return;
  }
  Touched& touched = open_[{start->second, writes}];
  for (const unsigned lane : Lanes{access.is_contiguous ? 1 : access.lanes}) {
    const Address first = start->second + access.region->offset_of(access.positions[lane]);
    append(touched.ranges, {first, first + (access.is_contiguous ? sizeof(Row) : access.bytes)});
  }
  if (touched.ranges.size() > 2 * touched.joined + few) {
    touched.ranges = joined(std::move(touched.ranges));
    touched.joined = touched.ranges.size();
  }
}

void Footprints::end_step(std::uint32_t step) {
  last_.clear();
  for (auto& [key, touched] : std::exchange(open_, {})) {
    last_.push_back({step, key.second, joined(std::move(touched.ranges))});
  }
  repeat(step);
}

void Footprints::repeat(std::uint32_t step) {
  for (const Footprint& footprint : talks_to_host ? std::span<Footprint>() : last_) {
    finished_.emplace_back(footprint).step = step;
  }
}

}  // namespace labrun::sim
