// What both a handler and the loop of shortcuts do, with no call.
#pragma once

#include <cstring>

#include "sim/machine/block.h"
#include "sim/ops/lanewise.h"

namespace labrun::sim {

// Loads the word at each offset plus `distance`. Adds bits to `wrong` unless that is a compact
// access inside the region, with all the bytes around it written.
inline void load_compact(const Region& region, const Row& offsets, std::uint32_t distance,
                         Row& words, Octet& wrong) {
  const std::byte* const data = region.data.data();
  const Origin* const marks = region.marks.empty() ? nullptr : region.marks.data();
  const auto last = static_cast<std::uint32_t>(region.data.size() - 32);
  Octet spread{};
#pragma GCC unroll 4
  for (unsigned index = 0; index < octets; ++index) {
    const std::uint32_t first = std::min(offsets[index * octet_lanes] + distance, last) & ~3U;
    const Octet chosen = octets_of(offsets)[index] + (distance - first);
    spread |= chosen;
    Octet window;
    if (marks != nullptr) {
      std::memcpy(&window, marks + first, sizeof window);
      wrong |= window;
    }
    std::memcpy(&window, data + first, sizeof window);
#ifdef __clang__
    for (unsigned lane = 0; lane < octet_lanes; ++lane) {
      words[index * octet_lanes + lane] = window[chosen[lane] / 4 % octet_lanes];
    }
#else
    octets_of(words)[index] = __builtin_shuffle(window, chosen / 4);
#endif
  }
  wrong |= spread & ~28U;
}

// Most of a check's time goes into a whole warp's plain loads of one word each, so they have a way
// of their own. Fills in the access, or returns false and does nothing if anything is unusual.
inline bool load_words(Warp& warp, const Instruction& instruction, Access& access) {
  const Row* const base = &warp.rows[instruction.operands[0]];
  const bool is_wide = instruction.space != ptx::Space::shared;
  const std::uint32_t high = is_wide ? base[1][0] : address_of(shared_window_id) >> 32;
  auto distance = static_cast<std::uint32_t>(instruction.offset);
  Region* region = nullptr;
  Block* owner = nullptr;
  if (high != address_of(shared_window_id) >> 32) {
    region = warp.machine.memory.allocation_at(Address{high} << 32);
  } else if (const std::uint32_t slot = slot_of(base[0][0]);
             slot < warp.grid.image.shared_starts.size()) {
    owner = &warp.block;
    region = &owner->shared[slot];
    distance -= warp.grid.image.shared_starts[slot];
  }
  if (region == nullptr || region->freed || region->pages ||
      region->memory == MemoryKind::pageable || region->data.size() - 32 >= 1U << 30) [[unlikely]] {
    return false;
  }
  Octet wrong{};
#pragma GCC unroll 4
  for (unsigned index = 0; index < octets; ++index) {
    wrong |= octets_of(base[0])[index];
    octets_of(access.positions)[index] = octets_of(base[0])[index] + distance;
  }
  wrong &= 1U << 31;  // The sum might have wrapped around.
  if (is_wide) {
    const Octet* const highs = octets_of(base[1]);
    wrong |= (highs[0] ^ high) | (highs[1] ^ high) | (highs[2] ^ high) | (highs[3] ^ high);
  }
  Row words;
  load_compact(*region, base[0], distance, words, wrong);
  if (!is_zero(wrong)) [[unlikely]] {
    return false;
  }
  commit(warp.rows[instruction.result], words, all_lanes);
  access.region = region;
  access.object = &region->object;
  access.lanes = all_lanes;
  access.bytes = 4;
  access.is_compact = true;
  access.owner = owner;
  return true;
}

// Every address is made by one of these.
inline void add_wide(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const Row* a = &warp.rows[instruction.operands[0]];
  const Row* b = &warp.rows[instruction.operands[1]];
  write_rows<2>(&warp.rows[instruction.result], lanes, [&](Row* sum, unsigned lane) {
    add_halves(sum, lane, a[0][lane], a[1][lane], b[0][lane], b[1][lane]);
  });
}

inline double widened(float value) {
  return value;
}

// Zeros and normal numbers only need their bits moved, which is far quicker than converting pairs.
inline void widen_floats(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  constexpr std::uint32_t sign = 1U << 31;
  constexpr std::uint32_t least_normal = 1U << 23;
  std::array<Row, 2> halves;
  Octet unusual{};
#pragma GCC unroll 4
  for (unsigned index = 0; index < octets; ++index) {
    const Octet bits = octets_of(warp.rows[instruction.operands[0]])[index];
    const Octet magnitude = bits & ~sign;
    Octet is_nonzero = 0 - magnitude;
    spread_sign(is_nonzero);
    unusual |= is_nonzero & ((magnitude - least_normal) | (magnitude + least_normal));
    octets_of(halves[0])[index] = bits << 29;
    octets_of(halves[1])[index] =
        (bits & sign) | ((magnitude >> 3) + (is_nonzero & (1023U - 127) << 20));
  }
  if (!is_zero(unusual & sign)) [[unlikely]] {
    apply_to_rows<widened>(warp.rows, instruction, lanes, widened, indices_of(widened));
    return;
  }
  Row* const result = &warp.rows[instruction.result];
  commit(result[0], halves[0], lanes);
  commit(result[1], halves[1], lanes);
}

// References sum in double.
inline void multiply_add_doubles(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  Row* const rows = warp.rows;
  const auto [a_row, b_row, c_row] = instruction.operands;
  const std::array operands{&rows[a_row], &rows[b_row], &rows[c_row]};
  write_doubles(&rows[instruction.result], lanes, [&](Doubles& sum, unsigned octet) {
    Doubles a;
    Doubles b;
    a.read(operands[0], octet);
    b.read(operands[1], octet);
    sum.read(operands[2], octet);
    for (unsigned index = 0; index < 4; ++index) {
      sum.first[index] = std::fma(a.first[index], b.first[index], sum.first[index]);
      sum.second[index] = std::fma(a.second[index], b.second[index], sum.second[index]);
    }
  });
}

}  // namespace labrun::sim
