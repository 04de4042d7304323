// Logic, shifts and bit fields.
#include <algorithm>
#include <functional>

#include "sim/ops/lanewise.h"

namespace labrun::sim {
namespace {

using Operands = const std::uint64_t*;

template <class T>
T bit_and(T a, T b) {
  return a & b;
}
template <class T>
T bit_or(T a, T b) {
  return a | b;
}
template <class T>
T bit_xor(T a, T b) {
  return a ^ b;
}
template <class T>
T bit_not(T a) {
  return ~a;
}

template <class T>
T shift_left(T a, std::uint32_t count) {
  constexpr std::uint32_t width = 8 * sizeof(T);
  return count < width ? a << (count % width) : 0;
}

template <class T>
T shift_right(T a, std::uint32_t count) {
  constexpr std::uint32_t width = 8 * sizeof(T);
  const auto shifted = static_cast<T>(a >> std::min(count, width - 1));
  return std::is_signed_v<T> || count < width ? shifted : T{0};
}

// Index arithmetic in unoptimised code is full of these, and whole rows do it without widening.
LABRUN_VECTORISED void shift_left_wide_by_constant(Warp& warp, const Instruction& instruction,
                                                   LaneMask lanes) {
  const Row* value = &warp.rows[instruction.operands[0]];
  const std::uint32_t count = instruction.variant;
  write_rows<2>(&warp.rows[instruction.result], lanes, [&](Row* result, unsigned lane) {
    const std::uint32_t low = value[0][lane];
    const std::uint32_t high = value[1][lane];
    result[0][lane] = low << count;
    result[1][lane] = high << count | low >> (32 - count);
  });
}

template <class Operation>
void combine_predicates(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  write_predicate(
      warp, instruction.result,
      Operation{}(warp.rows[instruction.operands[0]][0], warp.rows[instruction.operands[1]][0]),
      lanes);
}

// For the instructions that move and combine single bits.
ptx::Type take_bit_type(Decoder& decoder) {
  const ptx::Type type = decoder.out.type = decoder.take_type();
  decoder.out.spread = type.is_predicate() ? Spread::any : Spread::bits;
  return type;
}

void decode_logic(Decoder& decoder) {
  Instruction& out = decoder.out;
  const ptx::Type type = take_bit_type(decoder);
  const bool is_predicate = type.is_predicate();
  decoder.operands(type, {type, type});
  if (decoder.opcode() == "and") {
    out.handler = is_predicate ? combine_predicates<std::bit_and<>>
                               : LABRUN_LANEWISE(by_width, type, bit_and);
    out.spread = is_predicate ? Spread::logic : out.spread;
  } else if (decoder.opcode() == "or") {
    out.handler =
        is_predicate ? combine_predicates<std::bit_or<>> : LABRUN_LANEWISE(by_width, type, bit_or);
    out.spread = is_predicate ? Spread::logic : out.spread;
    out.variant = all_lanes;
  } else {
    out.handler = is_predicate ? combine_predicates<std::bit_xor<>>
                               : LABRUN_LANEWISE(by_width, type, bit_xor);
  }
}

void decode_not(Decoder& decoder) {
  const ptx::Type type = take_bit_type(decoder);
  decoder.operands(type, {type});
  decoder.out.handler =
      type.is_predicate() ? negate_predicate : LABRUN_LANEWISE(by_width, type, bit_not);
}

void decode_shift(Decoder& decoder) {
  const ptx::Type type = take_bit_type(decoder);
  decoder.operands(type, {type, ptx::b32});
  const ptx::Operand& count = decoder.operand(2);
  if (decoder.opcode() == "shr") {
    decoder.out.handler = LABRUN_LANEWISE(by_integer_type, type, shift_right);
  } else if (type.bits == 64 && count.kind == ptx::Operand::Kind::integer && count.value > 0 &&
             count.value < 32) {
    decoder.out.variant = static_cast<std::uint32_t>(count.value);
    decoder.out.handler = shift_left_wide_by_constant;
  } else {
    decoder.out.handler = LABRUN_LANEWISE(by_width, type, shift_left);
  }
}

std::uint64_t logical_not(const Instruction& instruction, Operands operands) {
  return extended(operands[0], instruction.type) == 0 ? 1 : 0;
}

std::uint64_t count_ones(const Instruction& /*instruction*/, Operands operands) {
  return static_cast<std::uint64_t>(std::popcount(operands[0]));
}

std::uint64_t count_leading_zeros(const Instruction& instruction, Operands operands) {
  return instruction.type.bits - static_cast<std::uint64_t>(std::bit_width(operands[0]));
}

std::uint64_t reverse(const Instruction& instruction, Operands operands) {
  std::uint64_t reversed = 0;
  for (unsigned bit = 0; bit < instruction.type.bits; ++bit) {
    reversed = reversed << 1 | (operands[0] >> bit & 1);
  }
  return reversed;
}

template <Scalar scalar, bool counts>
void decode_unary(Decoder& decoder) {
  decoder.out.type = decoder.take_type();
  decoder.operands(counts ? ptx::b32 : decoder.out.type, {decoder.out.type});
  decoder.out.spread = scalar == reverse ? Spread::bits : Spread::extremes;
  use_scalar(decoder, scalar);
}

void decode_find_highest(Decoder& decoder) {
  decoder.out.variant = decoder.take("shiftamt") ? 1 : 0;
  decoder.out.type = decoder.take_type();
  decoder.operands(ptx::b32, {decoder.out.type});
  decoder.out.spread = decoder.out.type.is_signed() ? Spread::any : Spread::extremes;
  use_scalar(decoder, [](const Instruction& instruction, Operands operands) -> std::uint64_t {
    const Exact value = exact_value(operands[0], instruction.type);
    const auto width = static_cast<std::uint64_t>(
        std::bit_width(static_cast<std::uint64_t>(value < 0 ? ~value : value)));
    return width == 0 || instruction.variant == 0 ? width - 1 : instruction.type.bits - width;
  });
}

void decode_find_nth(Decoder& decoder) {
  decoder.take_type();
  decoder.operands(ptx::b32, {ptx::b32, ptx::b32, ptx::b32});
  use_scalar(decoder, [](const Instruction& /*instruction*/, Operands operands) -> std::uint64_t {
    const std::int64_t offset = static_cast<std::int32_t>(operands[2]);
    std::int64_t wanted = std::max<std::int64_t>(std::abs(offset), 1);
    for (std::uint64_t bit = operands[1]; bit<32; bit += offset> 0 ? 1 : ~std::uint64_t{0}) {
      if ((operands[0] >> bit & 1) != 0 && --wanted == 0) {
        return bit;
      }
      if (offset == 0) {
        break;
      }
    }
    return ~0U;
  });
}

void decode_extract(Decoder& decoder) {
  take_bit_type(decoder);
  decoder.operands(decoder.out.type, {decoder.out.type, ptx::b32, ptx::b32});
  use_scalar(decoder, [](const Instruction& instruction, Operands operands) -> std::uint64_t {
    const auto position = static_cast<unsigned>(std::min<std::uint64_t>(operands[1] & 0xff, 64));
    const auto length = static_cast<std::uint8_t>(std::min<std::uint64_t>(operands[2] & 0xff, 64));
    const auto shifted =
        static_cast<std::uint64_t>(exact_value(operands[0], instruction.type) >> position);
    return length == 0 ? 0 : extended(shifted, {instruction.type.kind, length});
  });
}

void decode_insert(Decoder& decoder) {
  const ptx::Type type = take_bit_type(decoder);
  decoder.operands(type, {type, type, ptx::b32, ptx::b32});
  use_scalar(decoder, [](const Instruction& /*instruction*/, Operands operands) {
    const std::uint64_t position = operands[2] & 0xff;
    const std::uint64_t field = position < 64 ? low_bits(operands[3] & 0xff) << position : 0;
    return (operands[1] & ~field) | (operands[0] << (position % 64) & field);
  });
}

// A count of bits under .clamp, which is variant 1, or .wrap.
unsigned limited(const Instruction& instruction, std::uint64_t count) {
  return static_cast<unsigned>((instruction.variant & 1) != 0 ? std::min<std::uint64_t>(count, 32)
                                                              : count % 32);
}

void decode_mask(Decoder& decoder) {
  decoder.out.variant = decoder.take_one({"wrap", "clamp"});
  decoder.out.type = decoder.take_type();
  decoder.operands(ptx::b32, {ptx::b32, ptx::b32});
  if (decoder.opcode() == "bmsk") {
    use_scalar(decoder, [](const Instruction& instruction, Operands operands) {
      return low_bits(limited(instruction, operands[1])) << limited(instruction, operands[0]);
    });
    return;
  }
  use_scalar(decoder, [](const Instruction& instruction, Operands operands) -> std::uint64_t {
    const auto length = static_cast<std::uint8_t>(limited(instruction, operands[1]));
    return length == 0 ? 0 : extended(operands[0], {instruction.type.kind, length});
  });
}

void decode_funnel_shift(Decoder& decoder) {
  decoder.out.variant = decoder.take_one({"wrap", "clamp"}) | decoder.take_one({"r", "l"}) << 1;
  take_bit_type(decoder);
  decoder.operands(ptx::b32, {ptx::b32, ptx::b32, ptx::b32});
  use_scalar(decoder, [](const Instruction& instruction, Operands operands) {
    const std::uint64_t both = operands[1] << 32 | operands[0];
    const unsigned count = limited(instruction, operands[2]);
    return instruction.variant >= 2 ? both << count >> 32 : both >> count;
  });
}

void decode_permute(Decoder& decoder) {
  take_bit_type(decoder);
  decoder.operands(ptx::b32, {ptx::b32, ptx::b32, ptx::b32});
  use_scalar(decoder, [](const Instruction& /*instruction*/, Operands operands) {
    const std::uint64_t both = operands[1] << 32 | operands[0];
    std::uint64_t result = 0;
    for (unsigned index = 0; index < 4; ++index) {
      const std::uint64_t selector = operands[2] >> (4 * index);
      const std::uint64_t byte = both >> (8 * (selector & 7)) & 0xff;
      result |= ((selector & 8) != 0 ? (byte >> 7) * 0xff : byte) << (8 * index);
    }
    return result;
  });
}

void decode_truth_table(Decoder& decoder) {
  take_bit_type(decoder);
  decoder.operands(ptx::b32, {ptx::b32, ptx::b32, ptx::b32, ptx::b32});
  use_scalar(decoder, [](const Instruction& /*instruction*/, Operands operands) {
    std::uint64_t result = 0;
    for (unsigned row = 0; row < 8; ++row) {
      const auto term = [&](unsigned operand) {
        return (row >> (2 - operand) & 1) != 0 ? operands[operand] : ~operands[operand];
      };
      result |= (operands[3] >> row & 1) != 0 ? term(0) & term(1) & term(2) : 0;
    }
    return result;
  });
}

}  // namespace

void negate_predicate(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  write_predicate(warp, instruction.result, ~warp.rows[instruction.operands[0]][0], lanes);
}

std::span<const Opcode> bit_opcodes() {
  static constexpr Opcode opcodes[] = {
      {"and", decode_logic},
      {"or", decode_logic},
      {"xor", decode_logic},
      {"not", decode_not},
      {"cnot", decode_unary<logical_not, false>},
      {"lop3", decode_truth_table},
      {"shl", decode_shift},
      {"shr", decode_shift},
      {"shf", decode_funnel_shift},
      {"popc", decode_unary<count_ones, true>},
      {"clz", decode_unary<count_leading_zeros, true>},
      {"brev", decode_unary<reverse, false>},
      {"bfind", decode_find_highest},
      {"fns", decode_find_nth},
      {"bfe", decode_extract},
      {"bfi", decode_insert},
      {"bmsk", decode_mask},
      {"szext", decode_mask},
      {"prmt", decode_permute},
  };
  return opcodes;
}

}  // namespace labrun::sim
