// The rules by which the hardware splits one warp's request into sectors or wavefronts.
#include <algorithm>

#include "sim/checks/tally.h"

namespace labrun::sim {
namespace {

constexpr std::uint32_t sector_bytes = 32;
constexpr std::uint32_t banks = 32;
constexpr std::uint32_t bank_bytes = 4;

// The distinct values of offset / unit among the lanes, in order.
std::span<std::uint32_t> distinct(const Row& offsets, LaneMask lanes, unsigned unit_shift,
                                  Row& storage) {
  std::size_t count = 0;
  bool ascending = true;
  for (const unsigned lane : Lanes{lanes}) {
    const std::uint32_t value = offsets[lane] >> unit_shift;
    if (count == 0 || value != storage[count - 1]) {
      ascending = ascending && (count == 0 || value > storage[count - 1]);
      storage[count++] = value;
    }
  }
  const std::span values(storage.data(), count);
  if (ascending) {
    return values;
  }
  std::ranges::sort(values);
  return {values.begin(), std::unique(values.begin(), values.end())};
}

// Whether all the lanes fall among 32 neighbouring words, no two of which share a bank.
LABRUN_VECTORISED bool spans_each_bank_once(const Row& offsets, LaneMask lanes) {
  std::uint32_t lowest = ~0U;
  std::uint32_t highest = 0;
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    const std::uint32_t busy = (lanes & lane_bit[lane]) != 0 ? ~0U : 0U;
    const std::uint32_t word = offsets[lane] / bank_bytes;
    lowest = std::min(lowest, word | ~busy);
    highest = std::max(highest, word & busy);
  }
  return highest - lowest < banks;
}

// The most distinct words that any one bank is asked for. Lanes that want the same word share it.
std::uint32_t deepest_bank(const Row& offsets, LaneMask lanes) {
  if (spans_each_bank_once(offsets, lanes)) {
    return 1;
  }
  Row word_in_bank;
  for (const unsigned lane : Lanes{lanes}) {
    word_in_bank[offsets[lane] / bank_bytes % banks] = offsets[lane] / bank_bytes;
  }
  std::uint32_t clashes = 0;
  for (const unsigned lane : Lanes{lanes}) {
    clashes |= word_in_bank[offsets[lane] / bank_bytes % banks] ^ (offsets[lane] / bank_bytes);
  }
  if (clashes == 0) {
    return 1;
  }
  Row depth{};
  for (const std::uint32_t word :
       distinct(offsets, lanes, std::countr_zero(bank_bytes), word_in_bank)) {
    ++depth[word % banks];
  }
  return std::ranges::max(depth);
}

// Whether every lane asks for the same address as the lane `step` away, or that lane is idle.
bool pairs_agree(const Row& offsets, LaneMask lanes, unsigned step) {
  for (const unsigned lane : Lanes{lanes}) {
    if (has_lane(lanes, lane ^ step) && offsets[lane] != offsets[lane ^ step]) {
      return false;
    }
  }
  return true;
}

// Returns whether that has changed it.
LABRUN_VECTORISED bool replace_pattern(Row& pattern, const Row& offsets, std::uint32_t start,
                                       std::uint32_t bytes) {
  Octet difference{};
  for (unsigned index = 0; index < octets; ++index) {
    const Octet now = (octets_of(offsets)[index] & ~(bytes - 1)) - start;
    difference |= now ^ octets_of(pattern)[index];
    octets_of(pattern)[index] = now;
  }
  return !is_zero(difference);
}

}  // namespace

RequestCost sectors_of(const Row& offsets, LaneMask lanes, std::uint32_t bytes) {
  Row storage;
  const std::span<std::uint32_t> addresses = distinct(offsets, lanes, 0, storage);
  RequestCost cost{
      1, (static_cast<std::uint32_t>(addresses.size()) * bytes + sector_bytes - 1) / sector_bytes};
  for (std::size_t index = 1; index < addresses.size(); ++index) {
    cost.actual += addresses[index] / sector_bytes != addresses[index - 1] / sector_bytes ? 1U : 0U;
  }
  return cost;
}

// A wavefront carries 128 bytes, so 8-byte accesses go half a warp at a time and 16-byte ones a
// quarter. A load takes twice as many lanes at once if neighbouring lanes share their addresses.
RequestCost wavefronts_of(const Row& offsets, LaneMask lanes, std::uint32_t bytes, bool is_store) {
  unsigned lanes_at_once = banks * bank_bytes / std::max(bytes, bank_bytes);
  if (bytes > bank_bytes && !is_store &&
      (pairs_agree(offsets, lanes, 1) || pairs_agree(offsets, lanes, 2))) {
    lanes_at_once *= 2;
  }
  RequestCost cost;
  for (unsigned first = 0; first < warp_size; first += lanes_at_once) {
    if (const LaneMask group = lanes & (lowest_lanes(lanes_at_once) << first); group != 0) {
      cost.actual += deepest_bank(offsets, group);
      ++cost.ideal;
    }
  }
  return cost;
}

RequestCost LatestRequest::cost_of(const Row& offsets, LaneMask lanes, std::uint32_t bytes,
                                   AccessKind kind) {
  const bool is_shared = kind == AccessKind::shared_load || kind == AccessKind::shared_store;
  const std::uint32_t start =
      offsets[0] & ~(std::max(is_shared ? bank_bytes : sector_bytes, bytes) - 1);
  const auto kind_number = static_cast<std::uint32_t>(kind);
  if (replace_pattern(pattern, offsets, start, bytes) || form[0] != lanes || form[1] != bytes ||
      form[2] != kind_number) {
    form = {lanes, bytes, kind_number};
    Row rounded;
    std::ranges::transform(pattern, rounded.begin(), [&](auto each) { return each + start; });
    cost = is_shared ? wavefronts_of(rounded, lanes, bytes, kind == AccessKind::shared_store)
                     : sectors_of(rounded, lanes, bytes);
  }
  return cost;
}

}  // namespace labrun::sim
