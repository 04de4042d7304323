// Two ways to make a Handler from what an instruction does in one lane: a vectorised loop for the
// common instructions, and a plain one, with no template behind it, for the rare ones.
#pragma once

#include <cmath>
#include <utility>

#include "sim/code/decoder.h"
#include "sim/machine/warp.h"
#include "sim/ops/opcodes.h"

namespace labrun::sim {

// Calls compute(rows, lane) for every lane, and keeps what it writes for the given ones. It must
// read its operands before it writes, since `rows` may be among them.
template <std::size_t count, class Compute>
void write_rows(Row* result, LaneMask lanes, const Compute& compute) {
  std::array<Row, count> spare;
  Row* const rows = lanes == all_lanes ? result : spare.data();
#ifndef __clang__
#pragma GCC ivdep
#endif
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    compute(rows, lane);
  }
  if (lanes != all_lanes) {
    for (std::size_t half = 0; half < count; ++half) {
      commit(result[half], spare[half], lanes);
    }
  }
}

// Eight lanes of a double, as two vectors of four. Their order is the one that is quickest to make
// from the halves: lanes 0, 1, 4 and 5, and then 2, 3, 6 and 7.
struct Doubles {
  using Four [[gnu::vector_size(32)]] = double;

  void read(const Row* rows, unsigned octet) {
    const Octet low = octets_of(rows[0])[octet];
    const Octet high = octets_of(rows[1])[octet];
    first = reinterpret_cast<Four>(__builtin_shufflevector(low, high, 0, 8, 1, 9, 4, 12, 5, 13));
    second = reinterpret_cast<Four>(__builtin_shufflevector(low, high, 2, 10, 3, 11, 6, 14, 7, 15));
  }
  void write(Row* rows, unsigned octet) const {
    const auto a = reinterpret_cast<Octet>(first);
    const auto b = reinterpret_cast<Octet>(second);
    octets_of(rows[0])[octet] = __builtin_shufflevector(a, b, 0, 2, 8, 10, 4, 6, 12, 14);
    octets_of(rows[1])[octet] = __builtin_shufflevector(a, b, 1, 3, 9, 11, 5, 7, 13, 15);
  }

  Four first;
  Four second;
};

// As write_rows, for compute(doubles, octet).
template <class Compute>
void write_doubles(Row* result, LaneMask lanes, const Compute& compute) {
  std::array<Row, 2> spare;
  for (unsigned octet = 0; octet < octets; ++octet) {
    Doubles doubles;
    compute(doubles, octet);
    doubles.write(lanes == all_lanes ? result : spare.data(), octet);
  }
  for (std::size_t half = 0; half < 2 && lanes != all_lanes; ++half) {
    commit(result[half], spare[half], lanes);
  }
}

// Float arithmetic on the GPU gives one NaN, whatever went in.
inline float canonical(float value) {
  return std::isnan(value) ? std::bit_cast<float>(0x7fff'ffffU) : value;
}
inline double canonical(double value) {
  return value;
}

// Whole rows add faster than pairs put together.
inline void add_halves(Row* sum, unsigned lane, std::uint32_t a_low, std::uint32_t a_high,
                       std::uint32_t b_low, std::uint32_t b_high) {
  const std::uint32_t low = a_low + b_low;
  // Comparing the sum with a term would be taken for an overflow test, which does not vectorise.
  sum[0][lane] = low;
  sum[1][lane] = a_high + b_high + (((a_low & b_low) | ((a_low | b_low) & ~low)) >> 31);
}

template <auto operation, class Result, class... Operands, std::size_t... index>
void apply_to_rows(Row* rows, const Instruction& instruction, LaneMask lanes,
                   Result (* /*signature*/)(Operands...),
                   std::index_sequence<index...> /*indices*/) {
  const std::array<const Row*, sizeof...(Operands)> operands{&rows[instruction.operands[index]]...};
  write_rows<sizeof(Result) == 8 ? 2 : 1>(
      &rows[instruction.result], lanes, [&](Row* result, unsigned lane) {
        put(result, lane, operation(get<Operands>(operands[index], lane)...));
      });
}

template <class Result, class... Operands>
constexpr std::index_sequence_for<Operands...> indices_of(Result (* /*signature*/)(Operands...)) {
  return {};
}

// Runs `operation` in idle lanes too and drops their results, so it must accept any bits.
template <auto operation>
LABRUN_VECTORISED void lanewise(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  apply_to_rows<operation>(warp.rows, instruction, lanes, operation, indices_of(operation));
}

// The Handler for an inline function of the same form.
template <Handler inlined>
LABRUN_VECTORISED void vectorised(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  inlined(warp, instruction, lanes);
}

inline constexpr std::size_t max_scalar_operands = 4;

// Both run Instruction::scalar; the second once for each half of a packed pair.
void each_lane(Warp& warp, const Instruction& instruction, LaneMask lanes);
void each_half(Warp& warp, const Instruction& instruction, LaneMask lanes);

inline void use_scalar(Decoder& decoder, Scalar scalar) {
  decoder.out.scalar = scalar;
  decoder.out.handler = decoder.out.type.packed == 2 ? each_half : each_lane;
  decoder.out.spread = decoder.out.type.packed == 2 ? Spread::halves : decoder.out.spread;
}

// Wide enough for any value of any integer type, and for most products of two.
__extension__ using Exact = __int128;

inline Exact exact_value(std::uint64_t bits, ptx::Type type) {
  bits = extended(bits, type);
  return type.is_signed() ? Exact{static_cast<std::int64_t>(bits)} : Exact{bits};
}

// choose(T{}) for the C++ type that matches an integer type of 16 bits or more.
template <class Choose>
Handler by_integer_type(ptx::Type type, const Choose& choose) {
  if (!type.is_integer() || type.packed != 1 || type.bits < 16) {
    return nullptr;
  }
  if (type.is_signed()) {
    return type.bits == 16   ? choose(std::int16_t{})
           : type.bits == 32 ? choose(std::int32_t{})
                             : choose(std::int64_t{});
  }
  return type.bits == 16   ? choose(std::uint16_t{})
         : type.bits == 32 ? choose(std::uint32_t{})
                           : choose(std::uint64_t{});
}

// The same for operations that do not depend on the sign. Bits above a type's width are never
// read, so the 32-bit form serves 16 bits too.
template <class Choose>
Handler by_width(ptx::Type type, const Choose& choose) {
  if (!type.is_integer() || type.packed != 1) {
    return nullptr;
  }
  return type.bits == 64 ? choose(std::uint64_t{}) : choose(std::uint32_t{});
}

// The Handler for a function template such as add<T>, picked by `by_width` or `by_integer_type`.
#define LABRUN_LANEWISE(chooser, type, operation) \
  chooser(type, []<class T>(T) -> Handler {       \
    return lanewise<operation<T>>;                \
  })  // NOLINT(bugprone-macro-parentheses)

}  // namespace labrun::sim
