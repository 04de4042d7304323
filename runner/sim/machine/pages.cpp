#include "sim/machine/pages.h"

#include <algorithm>

#include "model/device.h"

namespace labrun::sim {

std::uint32_t bring_in_page(Region& region, std::uint32_t offset) {
  Pages& pages = *region.pages;
  const std::uint32_t start = offset / Pages::bytes * Pages::bytes;
  const auto [entry, is_new] = pages.position_of.try_emplace(start, region.data.size());
  if (is_new) {
    pages.starts.push_back(start);
    region.data.resize(region.data.size() + Pages::bytes, poison_byte);
    region.marks.resize(region.data.size(), pages.supply ? is_written : after_error);
    if (pages.supply) {
      pages.supply(start, std::span(region.data).last(Pages::bytes));
    }
  }
  return entry->second + offset % Pages::bytes;
}

void forget(Region& region, std::size_t first, std::size_t bytes) {
  if (region.pages) {
    *region.pages = {};
    region.data.resize(0);
    region.marks.clear();
    region.notes = {};
  } else {
    region.marks.resize(region.data.size());
    std::fill_n(region.marks.data() + first, bytes, after_error);
  }
  region.written_bits.clear();
}

}  // namespace labrun::sim
