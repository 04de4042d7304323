// Comparisons, and the choices made from them.
#include "sim/ops/float_format.h"
#include "sim/ops/lanewise.h"

namespace labrun::sim {
namespace {

using Operands = const std::uint64_t*;

// Two values stand in exactly one of these relations. A comparison is the set that makes it true,
// kept in `variant`; `offset` says how its result is combined with a third operand.
enum Relation : std::uint32_t { less = 1, equal = 2, greater = 4, unordered = 8 };
enum Combination : std::uint64_t { with_and, with_or, with_xor, alone };

template <class T>
std::uint32_t relation(T a, T b) {
  const std::uint32_t ordered =
      (a < b ? less : 0U) | (a == b ? equal : 0U) | (a > b ? greater : 0U);
  return ordered != 0 ? ordered : unordered;
}

// Integers of 64 bits are compared by their halves, as the rows hold them.
template <class T>
std::uint32_t relation_in(const Row* a, const Row* b, unsigned lane) {
  if constexpr (std::is_integral_v<T> && sizeof(T) == 8) {
    using High = std::conditional_t<std::is_signed_v<T>, std::int32_t, std::uint32_t>;
    const auto [a_high, b_high] = std::pair{get<High>(a + 1, lane), get<High>(b + 1, lane)};
    const std::uint32_t is_same = a_high == b_high ? ~0U : 0U;
    const std::uint32_t is_less =
        (a_high < b_high ? ~0U : 0U) | (is_same & (a[0][lane] < b[0][lane] ? ~0U : 0U));
    const std::uint32_t is_equal = is_same & (a[0][lane] == b[0][lane] ? ~0U : 0U);
    return (is_less & less) | (is_equal & equal) | (~(is_less | is_equal) & greater);
  } else {
    return relation(get<T>(a, lane), get<T>(b, lane));
  }
}

// The usual comparisons of integers. Each is "less", turned round or negated.
template <class T>
LABRUN_VECTORISED void compare_order(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const bool is_negated = (instruction.variant & equal) != 0;
  const bool is_turned = ((instruction.variant & less) != 0) == is_negated;
  const Row* a = &warp.rows[instruction.operands[is_turned ? 1 : 0]];
  const Row* b = &warp.rows[instruction.operands[is_turned ? 0 : 1]];
  LaneMask truth = 0;
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    truth |= lane_bit[lane] & (get<T>(a, lane) < get<T>(b, lane) ? ~0U : 0U);
  }
  write_predicate(warp, instruction.result, is_negated ? ~truth : truth, lanes);
}

template <class T>
LABRUN_VECTORISED void compare(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const Row* a = &warp.rows[instruction.operands[0]];
  const Row* b = &warp.rows[instruction.operands[1]];
  const std::uint32_t accepted = instruction.variant;
  LaneMask truth = 0;
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    truth |= lane_bit[lane] & ((relation_in<T>(a, b, lane) & accepted) != 0 ? ~0U : 0U);
  }
  write_predicate(warp, instruction.result, truth, lanes);
}

bool holds(const Instruction& instruction, std::uint64_t a, std::uint64_t b) {
  const ptx::Type type = instruction.source_type;
  const bool flush = instruction.flush_to_zero;
  return (instruction.variant &
          (type.is_float() ? relation(decode_float(type, a, flush), decode_float(type, b, flush))
                           : relation(exact_value(a, type), exact_value(b, type)))) != 0;
}

bool combined(const Instruction& instruction, bool truth, bool other) {
  const std::array results{truth && other, truth || other, truth != other, truth};
  return results[instruction.offset];
}

// A second result is the opposite comparison or, for a packed pair, that of the upper halves.
void compare_in_general(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  for (const unsigned lane : Lanes{lanes}) {
    const std::uint64_t a = read_lane(warp, instruction.reads[0], lane);
    const std::uint64_t b = read_lane(warp, instruction.reads[1], lane);
    const bool other = read_lane(warp, instruction.reads.back(), lane) != 0;
    const bool first = holds(instruction, a, b);
    const std::array truths{
        first, instruction.source_type.packed == 2 ? holds(instruction, a >> 16, b >> 16) : !first};
    for (std::size_t index = 0; index < instruction.writes.size(); ++index) {
      write_lane(warp, instruction.writes[index], lane,
                 combined(instruction, truths[index], other) ? 1 : 0);
    }
  }
}

void take_comparison(Decoder& decoder) {
  static constexpr std::array<std::uint32_t, 18> accepted{equal,
                                                          less | greater,
                                                          less,
                                                          less | equal,
                                                          greater,
                                                          greater | equal,
                                                          equal | unordered,
                                                          less | greater | unordered,
                                                          less | unordered,
                                                          less | equal | unordered,
                                                          greater | unordered,
                                                          greater | equal | unordered,
                                                          less | equal | greater,
                                                          unordered,
                                                          less,
                                                          less | equal,
                                                          greater,
                                                          greater | equal};
  Instruction& out = decoder.out;
  out.variant =
      accepted[decoder.take_one({"eq", "ne", "lt", "le", "gt", "ge", "equ", "neu", "ltu", "leu",
                                 "gtu", "geu", "num", "nan", "lo", "ls", "hi", "hs"})];
  out.offset = decoder.take_any({"and", "or", "xor"}).value_or(alone);
  out.flush_to_zero = decoder.take("ftz");
  out.source_type = decoder.take_type();
  decoder.read(1, out.source_type);
  decoder.read(2, out.source_type);
  if (out.offset != alone) {
    decoder.read(3, ptx::pred);
  }
}

void decode_set_predicate(Decoder& decoder) {
  Instruction& out = decoder.out;
  take_comparison(decoder);
  decoder.write_members(0, ptx::pred);
  decoder.require(out.writes.size() == 1 || out.writes.size() == 2);
  const ptx::Type type = out.source_type;
  if (out.offset != alone || out.flush_to_zero || out.writes.size() != 1 ||
      (type.is_float() && type.bits == 16)) {
    out.handler = compare_in_general;
  } else if (type.is_float()) {
    out.handler = type == ptx::f32 ? compare<float> : compare<double>;
  } else {
    out.handler = by_integer_type(type, []<class T>(T) -> Handler { return compare<T>; });
    if (type.bits == 32 && std::popcount(out.variant & (less | greater)) == 1 &&
        out.variant < unordered) {
      out.handler = type.is_signed() ? compare_order<std::int32_t> : compare_order<std::uint32_t>;
    }
    out.spread = out.variant == equal || out.variant == (less | greater) ? Spread::equality
                 : type.is_signed()                                      ? Spread::any
                                                                         : Spread::extremes;
  }
}

void decode_set(Decoder& decoder) {
  Instruction& out = decoder.out;
  out.type = decoder.take_type();
  take_comparison(decoder);
  decoder.write(0, out.type);
  out.handler = out.source_type.packed == 2 ? each_half : each_lane;
  out.spread = out.source_type.packed == 2 ? Spread::halves : Spread::any;
  out.scalar = [](const Instruction& instruction, Operands operands) -> std::uint64_t {
    if (!combined(instruction, holds(instruction, operands[0], operands[1]), operands[2] != 0)) {
      return 0;
    }
    return instruction.type.is_float() ? encode_float(instruction.type, 1) : ~std::uint64_t{0};
  };
}

LABRUN_VECTORISED void select(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const LaneMask truth = warp.rows[instruction.operands[2]][0];
  for (RowIndex half = 0; half < rows_for(instruction.type.bytes()); ++half) {
    Row chosen = warp.rows[instruction.operands[1] + half];
    commit(chosen, warp.rows[instruction.operands[0] + half], truth);
    commit(warp.rows[instruction.result + half], chosen, lanes);
  }
}

void decode_select(Decoder& decoder) {
  const ptx::Type type = decoder.out.type = decoder.take_type();
  decoder.operands(type, {type, type, ptx::pred});
  decoder.out.handler = select;
  decoder.out.spread = Spread::select;
}

void decode_select_by_sign(Decoder& decoder) {
  Instruction& out = decoder.out;
  out.flush_to_zero = decoder.take("ftz");
  out.type = decoder.take_type();
  out.source_type = decoder.take_type();
  out.variant = greater | equal;
  decoder.operands(out.type, {out.type, out.type, out.source_type});
  use_scalar(decoder, [](const Instruction& instruction, Operands operands) {
    return holds(instruction, operands[2], 0) ? operands[0] : operands[1];
  });
}

}  // namespace

std::span<const Opcode> comparison_opcodes() {
  static constexpr Opcode opcodes[] = {{"setp", decode_set_predicate},
                                       {"set", decode_set},
                                       {"selp", decode_select},
                                       {"slct", decode_select_by_sign}};
  return opcodes;
}

}  // namespace labrun::sim
