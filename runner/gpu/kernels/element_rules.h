// How an input element is drawn and when an output element passes. The host and the harness
// kernels both compile this file, so that the two back ends cannot disagree on either.
#pragma once

#ifndef __CUDACC_RTC__
#include <cmath>
#endif

namespace labrun::gpu {

using Bits = unsigned long long;

enum class Encoding { ieee, bfloat, signed_integer, unsigned_integer };

struct ElementFormat {
  Encoding encoding;
  unsigned bytes;
};

inline bool is_integer(ElementFormat format) {
  return format.encoding == Encoding::signed_integer ||
         format.encoding == Encoding::unsigned_integer;
}

// The number at `index` in the SplitMix64 sequence that starts from `key`.
inline Bits random_bits(Bits key, Bits index) {
  Bits bits = key + (index + 1) * 0x9e3779b97f4a7c15ULL;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9ULL;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebULL;
  return bits ^ (bits >> 31);
}

// As labrun::Order.
enum class Sequence { random, distinct, sorted, offsets };

struct InputRecipe {
  Bits key;  // Stands for the seed, the case and the argument.
  ElementFormat format;
  double low;
  double high;
  bool small_integers;
  Sequence sequence = Sequence::random;
  Bits count = 0;  // Of the elements.
};

inline double unit_of(Bits bits) {
  return static_cast<double>(bits >> 11) * 0x1p-53;
}

// A permutation of the numbers below `span`. Each step can be undone, so that it permutes those
// below a power of two, and it is repeated until it lands inside the span.
inline Bits shuffled(Bits key, Bits index, Bits span) {
  unsigned width = 1;
  while (width < 63 && (Bits{1} << width) < span) {
    ++width;
  }
  Bits value = index % span;
  do {
    for (Bits round = 0; round < 3; ++round) {
      value = (value * 0x9e3779b97f4a7c15ULL + random_bits(key, round)) & ((Bits{1} << width) - 1);
      value ^= value >> (width + 1) / 2;
    }
  } while (value >= span);
  return value;
}

// From 0 to `high`, in uneven steps, of which about one in eight is 0.
inline double offset_value(const InputRecipe& recipe, Bits index) {
  if (index + 1 >= recipe.count) {
    return recipe.high;
  }
  index -= index > 0 && (random_bits(recipe.key, index) & 7) == 0 ? 1 : 0;
  const double place = static_cast<double>(index) - 0.5 + unit_of(random_bits(recipe.key, index));
  return index == 0 ? 0 : floor(recipe.high * (place / static_cast<double>(recipe.count - 1)));
}

inline double input_value(const InputRecipe& recipe, Bits index) {
  if (recipe.sequence == Sequence::distinct) {
    return static_cast<double>(shuffled(recipe.key, index, static_cast<Bits>(recipe.high) + 1));
  }
  if (recipe.sequence == Sequence::offsets) {
    return offset_value(recipe, index);
  }
  const Bits bits = random_bits(recipe.key, index);
  double unit = unit_of(bits);
  if (recipe.sequence == Sequence::sorted) {
    unit = (static_cast<double>(index) + 0.999 * unit) / static_cast<double>(recipe.count);
  }
  if (is_integer(recipe.format)) {
    const double low = ceil(recipe.low);
    return low + floor(unit * (floor(recipe.high) - low + 1));
  }
  if (recipe.small_integers) {
    const double magnitude = static_cast<double>(1 + (bits & 3));
    return recipe.low < 0 && (bits & 4) != 0 ? -magnitude : magnitude;
  }
  // Fused, and rounded to float here, because compilers differ in how they would do either.
  const double value = fma(unit, recipe.high - recipe.low, recipe.low);
  return recipe.format.bytes == 8 ? value : static_cast<float>(value);
}

struct Closeness {
  ElementFormat format;
  double absolute;
  double relative;
};

// NaN never passes, and an infinity passes only for itself.
inline bool passes(const Closeness& closeness, double got, double expected, bool same_bits) {
  const double allowed = closeness.absolute + closeness.relative * fabs(expected);
  if (is_integer(closeness.format) && allowed < 1) {
    return same_bits;  // A double cannot tell all 64-bit integers apart.
  }
  const double error = fabs(got - expected);
  return got == expected || (error <= allowed && error <= 0x1.fffffffffffffp1023);
}

// What a harness kernel found. It starts as zeros, so an index is kept as its complement, whose
// maximum stands for the lowest index.
struct Tally {
  Bits wrong;
  Bits first_wrong_complement;
  Bits unwritten;
  Bits first_unwritten_complement;
  double squared_error;
  Bits sum;
};

}  // namespace labrun::gpu
