// The built-in functions of GCC that NVRTC lacks.
#pragma once

namespace labrun_prelude {

template <class Bits>
constexpr int count_ones(Bits bits) {
  int count = 0;
  for (; bits != 0; bits &= bits - 1) {
    ++count;
  }
  return count;
}

template <class Bits>
constexpr int leading_zeros(Bits bits) {
  int count = 8 * sizeof bits;
  for (; bits != 0; bits >>= 1) {
    --count;
  }
  return count;
}

template <class Bits>
constexpr int trailing_zeros(Bits bits) {
  return count_ones(static_cast<Bits>(~bits & (bits - 1)));
}

template <class Bits>
constexpr Bits swap_bytes(Bits bits) {
  Bits swapped = 0;
  for (unsigned i = 0; i < sizeof bits; ++i, bits >>= 8) {
    swapped = static_cast<Bits>(swapped << 8 | (bits & 0xff));
  }
  return swapped;
}

template <class Wide, class Result>
constexpr bool overflows(Wide exact, Result* result) {
  *result = static_cast<Result>(exact);
  return *result != exact;
}

}  // namespace labrun_prelude

// As functions, since libcu++ asks __has_builtin about these names.
#define LABRUN_FOR_EACH_WIDTH(name, value)                      \
  constexpr int __builtin_##name(unsigned bits) {               \
    return value;                                               \
  }                                                             \
  constexpr int __builtin_##name##l(unsigned long bits) {       \
    return value;                                               \
  }                                                             \
  constexpr int __builtin_##name##ll(unsigned long long bits) { \
    return value;                                               \
  }
LABRUN_FOR_EACH_WIDTH(popcount, labrun_prelude::count_ones(bits))
LABRUN_FOR_EACH_WIDTH(parity, labrun_prelude::count_ones(bits) % 2)
LABRUN_FOR_EACH_WIDTH(clz, labrun_prelude::leading_zeros(bits))
LABRUN_FOR_EACH_WIDTH(ctz, labrun_prelude::trailing_zeros(bits))
LABRUN_FOR_EACH_WIDTH(ffs, bits == 0 ? 0 : labrun_prelude::trailing_zeros(bits) + 1)
#undef LABRUN_FOR_EACH_WIDTH

constexpr unsigned short __builtin_bswap16(unsigned short bits) {
  return labrun_prelude::swap_bytes(bits);
}
constexpr unsigned __builtin_bswap32(unsigned bits) {
  return labrun_prelude::swap_bytes(bits);
}
constexpr unsigned long __builtin_bswap64(unsigned long bits) {
  return labrun_prelude::swap_bytes(bits);
}

template <class Result>
constexpr bool __builtin_add_overflow(__int128 a, __int128 b, Result* sum) {
  return labrun_prelude::overflows(a + b, sum);
}
template <class Result>
constexpr bool __builtin_sub_overflow(__int128 a, __int128 b, Result* difference) {
  return labrun_prelude::overflows(a - b, difference);
}
template <class Result>
constexpr bool __builtin_mul_overflow(__int128 a, __int128 b, Result* product) {
  return labrun_prelude::overflows(a * b, product);
}
