// A register of a whole warp, and masks over its 32 lanes.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <type_traits>

// Compiles a function a second time for AVX2 and FMA, to be picked at start-up where the CPU has
// them. Nothing may be thrown through a direct call of one, as opposed to a call by pointer.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 12
#define LABRUN_VECTORISED [[gnu::target_clones("arch=x86-64-v3", "default"), gnu::flatten]]
#else
#define LABRUN_VECTORISED
#endif

namespace labrun::sim {

inline constexpr unsigned warp_size = 32;

using LaneMask = std::uint32_t;
inline constexpr LaneMask all_lanes = ~LaneMask{0};

// 32 bits for each lane. A 64-bit register is two rows, the low half first, so that reading a
// narrower type from it needs no conversion. A predicate is a LaneMask in a row's first word.
struct alignas(32) Row : std::array<std::uint32_t, warp_size> {};

// Eight lanes of a Row, as one vector of the CPU, or as two where it has only narrower ones.
using Octet [[gnu::vector_size(32), gnu::may_alias]] = std::uint32_t;
inline constexpr unsigned octet_lanes = 8;
inline constexpr unsigned octets = warp_size / octet_lanes;

inline Octet* octets_of(Row& row) {
  return reinterpret_cast<Octet*>(row.data());
}
inline const Octet* octets_of(const Row& row) {
  return reinterpret_cast<const Octet*>(row.data());
}
// All ones in the lanes whose top bit is set. A comparison would be slow without AVX2.
inline void spread_sign(Octet& octet) {
  using Signed [[gnu::vector_size(32)]] = std::int32_t;
  octet = reinterpret_cast<Octet>(reinterpret_cast<Signed>(octet) >> 31);
}
inline bool is_zero(const Octet& octet) {
  using Quarters [[gnu::vector_size(32)]] = std::uint64_t;
  const auto quarters = reinterpret_cast<Quarters>(octet);
  const auto halves = __builtin_shufflevector(quarters, quarters, 0, 1) |
                      __builtin_shufflevector(quarters, quarters, 2, 3);
  return (halves[0] | halves[1]) == 0;
}

// 1 << lane as a table, which vectorises on any CPU.
inline constexpr Row lane_bit = [] {
  Row row{};
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    row[lane] = 1U << lane;
  }
  return row;
}();

inline unsigned first_lane(LaneMask lanes) {
  return static_cast<unsigned>(std::countr_zero(lanes));
}
inline unsigned lane_count(LaneMask lanes) {
  return lanes == all_lanes ? warp_size : static_cast<unsigned>(std::popcount(lanes));
}
inline bool has_lane(LaneMask lanes, unsigned lane) {
  return (lanes & lane_bit[lane]) != 0;
}
inline LaneMask lowest_lanes(unsigned count) {
  return count >= warp_size ? all_lanes : (1U << count) - 1;
}

// `bits` in the given lanes, and `old` in the others.
inline LaneMask merge(LaneMask old, LaneMask bits, LaneMask lanes) {
  return (old & ~lanes) | (bits & lanes);
}

// for (unsigned lane : Lanes{mask})
struct Lanes {
  LaneMask mask;

  Lanes begin() const { return *this; }
  static Lanes end() { return {0}; }
  unsigned operator*() const { return first_lane(mask); }
  void operator++() { mask &= mask - 1; }
  bool operator==(const Lanes&) const = default;
};

template <class T>
T get(const Row* rows, unsigned lane) {
  if constexpr (std::is_same_v<T, bool>) {
    return has_lane(rows[0][0], lane);
  } else if constexpr (sizeof(T) == 8) {
    return std::bit_cast<T>(rows[0][lane] | std::uint64_t{rows[1][lane]} << 32);
  } else if constexpr (sizeof(T) == 4) {
    return std::bit_cast<T>(rows[0][lane]);
  } else {
    return static_cast<T>(rows[0][lane]);
  }
}

template <class T>
void put(Row* rows, unsigned lane, T value) {
  if constexpr (sizeof(T) == 8) {
    const auto bits = std::bit_cast<std::uint64_t>(value);
    rows[0][lane] = static_cast<std::uint32_t>(bits);
    rows[1][lane] = static_cast<std::uint32_t>(bits >> 32);
  } else if constexpr (sizeof(T) == 4) {
    rows[0][lane] = std::bit_cast<std::uint32_t>(value);
  } else {
    rows[0][lane] = static_cast<std::uint32_t>(value);
  }
}

// Copies the given lanes and leaves the others.
inline void commit(Row& to, const Row& from, LaneMask lanes) {
  if (lanes == all_lanes) {
    // A loop would become a memcpy in narrower pieces, and a wide load waits long for such stores.
    const Octet* const parts = octets_of(from);
    const Octet first = parts[0];
    const Octet second = parts[1];
    const Octet third = parts[2];
    const Octet fourth = parts[3];
    octets_of(to)[0] = first;
    octets_of(to)[1] = second;
    octets_of(to)[2] = third;
    octets_of(to)[3] = fourth;
    return;
  }
  for (unsigned index = 0; index < octets; ++index) {
    Octet keep = (octets_of(lane_bit)[index] & lanes) - 1;
    spread_sign(keep);
    octets_of(to)[index] = (octets_of(to)[index] & keep) | (octets_of(from)[index] & ~keep);
  }
}

inline Row filled(std::uint32_t value) {
  Row row;
  row.fill(value);
  return row;
}

}  // namespace labrun::sim
