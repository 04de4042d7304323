// Integer arithmetic.
#include <algorithm>
#include <limits>

#include "sim/ops/inlined.h"

namespace labrun::sim {
namespace {

template <class T>
T add(T a, T b) {
  return a + b;
}
template <class T>
T subtract(T a, T b) {
  return a - b;
}
template <class T>
T multiply(T a, T b) {
  return a * b;
}
template <class T>
T multiply_add(T a, T b, T c) {
  return a * b + c;
}
template <class T>
T negate(T a) {
  return T{0} - a;
}
template <class T>
T minimum(T a, T b) {
  return a < b ? a : b;
}
template <class T>
T maximum(T a, T b) {
  return a > b ? a : b;
}

template <class T>
std::uint64_t multiply_wide(T a, T b) {
  using Wide = std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>;
  return static_cast<std::uint64_t>(Wide{a} * Wide{b});
}

// PTX leaves division by zero open. An H100 gives all ones, for the remainder too.
template <class T>
T divide(T a, T b) {
  if (b == 0 || (std::is_signed_v<T> && b == static_cast<T>(-1))) {
    return static_cast<T>(b == 0 ? ~std::uint64_t{0} : 0 - static_cast<std::uint64_t>(a));
  }
  return static_cast<T>(a / b);
}

template <class T>
T remainder(T a, T b) {
  if (b == 0 || (std::is_signed_v<T> && b == static_cast<T>(-1))) {
    return static_cast<T>(b == 0 ? -1 : 0);
  }
  return static_cast<T>(a % b);
}

// Which part of a product an instruction keeps. The flags below go with it in `variant`.
enum Part : std::uint32_t { low, high, wide, part_mask = 3 };
constexpr std::uint32_t narrow_operands = 4;  // mul24 and mad24.
constexpr std::uint32_t subtracts = 8;
constexpr std::uint32_t carry_in = 16;
constexpr std::uint32_t carry_out = 32;

std::uint64_t finish(const Instruction& instruction, Exact value) {
  using Limits = std::numeric_limits<std::int32_t>;
  return static_cast<std::uint64_t>(
      instruction.saturate ? std::clamp<Exact>(value, Limits::min(), Limits::max()) : value);
}

std::uint64_t product(const Instruction& instruction, const std::uint64_t* operands) {
  __extension__ using Wrapping = unsigned __int128;
  ptx::Type type = instruction.type;
  const bool narrow = (instruction.variant & narrow_operands) != 0;
  type.bits = narrow ? 24 : type.bits;
  const Wrapping whole = static_cast<Wrapping>(exact_value(operands[0], type)) *
                         static_cast<Wrapping>(exact_value(operands[1], type));
  return static_cast<std::uint64_t>(
      (instruction.variant & part_mask) != high ? whole : whole >> (narrow ? 16 : type.bits));
}

std::uint64_t product_plus(const Instruction& instruction, const std::uint64_t* operands) {
  const ptx::Type type = instruction.source_type;
  return finish(instruction,
                exact_value(product(instruction, operands), type) + exact_value(operands[2], type));
}

// Additions and multiply-adds that chain through the carry flag.
void add_with_carry(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const ptx::Type unsigned_type{ptx::Type::Kind::bits, instruction.type.bits};
  for (const unsigned lane : Lanes{lanes}) {
    const std::array first{read_lane(warp, instruction.reads[0], lane),
                           read_lane(warp, instruction.reads[1], lane)};
    const Exact a =
        exact_value(instruction.reads.size() == 3 ? product(instruction, first.data()) : first[0],
                    unsigned_type);
    const Exact b = exact_value(read_lane(warp, instruction.reads.back(), lane), unsigned_type) +
                    ((instruction.variant & carry_in) != 0 && has_lane(warp.carry, lane) ? 1 : 0);
    const Exact result = (instruction.variant & subtracts) != 0 ? a - b : a + b;
    if ((instruction.variant & carry_out) != 0) {
      warp.carry =
          merge(warp.carry, result >> unsigned_type.bits != 0 ? all_lanes : 0, lane_bit[lane]);
    }
    write_lane(warp, instruction.writes[0], lane, static_cast<std::uint64_t>(result));
  }
}

ptx::Type take_integer_type(Decoder& decoder) {
  decoder.out.type = decoder.take_type();
  decoder.require(decoder.out.type.is_integer());
  return decoder.out.type;
}

bool take_carry(Decoder& decoder) {
  decoder.out.variant |=
      (decoder.opcode().ends_with('c') ? carry_in : 0) | (decoder.take("cc") ? carry_out : 0);
  return (decoder.out.variant & (carry_in | carry_out)) != 0;
}

// Unoptimised code finds each local variable as %SP plus its offset in the frame. Giving that sum
// an address of its own is what lets an overrun of one local array into the next be seen.
bool decode_frame_offset(Decoder& decoder) {
  const ptx::Variable* frame = decoder.symbols().frame();
  if (frame == nullptr || decoder.operand(1).name != "%SP" ||
      decoder.operand(2).kind != ptx::Operand::Kind::integer) {
    return false;
  }
  Instruction& out = decoder.out;
  out.variant = decoder.symbols().local_object_at(*frame, decoder.operand(2).value);
  out.offset = out.variant == decoder.symbols().local_object(*frame) ? decoder.operand(2).value : 0;
  out.handler = take_local_address;
  decoder.write(0, ptx::b64);
  return true;
}

void decode_add(Decoder& decoder) {
  Instruction& out = decoder.out;
  const ptx::Type type = take_integer_type(decoder);
  if (decoder.opcode() == "add" && decode_frame_offset(decoder)) {
    return;
  }
  const bool is_subtraction = decoder.opcode().starts_with("sub");
  out.variant = is_subtraction ? subtracts : 0;
  out.saturate = decoder.take("sat");
  decoder.operands(type, {type, type});
  if (take_carry(decoder)) {
    out.handler = add_with_carry;
  } else if (out.saturate || type.packed != 1) {
    use_scalar(decoder, [](const Instruction& instruction, const std::uint64_t* operands) {
      const Exact b = exact_value(operands[1], instruction.type);
      return finish(instruction, exact_value(operands[0], instruction.type) +
                                     (instruction.variant == subtracts ? -b : b));
    });
  } else {
    out.spread = Spread::upwards;
    out.handler = is_subtraction    ? LABRUN_LANEWISE(by_width, type, subtract)
                  : type.bits == 64 ? vectorised<add_wide>
                                    : lanewise<add<std::uint32_t>>;
  }
}

void decode_multiply(Decoder& decoder) {
  Instruction& out = decoder.out;
  const ptx::Type type = take_integer_type(decoder);
  const bool adds = decoder.opcode().starts_with("mad");
  out.variant = decoder.take_one({"lo", "hi", "wide"});
  out.source_type = {type.kind,
                     static_cast<std::uint8_t>(out.variant == wide ? 2 * type.bits : type.bits)};
  decoder.require(out.source_type.bits <= 64);
  out.variant |= decoder.opcode().ends_with("24") ? narrow_operands : 0;
  out.saturate = decoder.take("sat");
  if (adds) {
    decoder.operands(out.source_type, {type, type, out.source_type});
  } else {
    decoder.operands(out.source_type, {type, type});
  }
  if (take_carry(decoder)) {
    out.handler = add_with_carry;
  } else if (out.variant == low) {
    out.spread = Spread::upwards;
    out.handler = adds ? LABRUN_LANEWISE(by_width, type, multiply_add)
                       : LABRUN_LANEWISE(by_width, type, multiply);
  } else if (out.variant == wide && type.bits == 32 && !adds) {
    out.handler = type.is_signed() ? lanewise<multiply_wide<std::int32_t>>
                                   : lanewise<multiply_wide<std::uint32_t>>;
  } else {
    use_scalar(decoder, adds ? product_plus : product);
  }
}

void decode_divide(Decoder& decoder) {
  const ptx::Type type = take_integer_type(decoder);
  decoder.operands(type, {type, type});
  decoder.out.handler = decoder.opcode() == "div"
                            ? LABRUN_LANEWISE(by_integer_type, type, divide)
                            : LABRUN_LANEWISE(by_integer_type, type, remainder);
}

void decode_extremum(Decoder& decoder) {
  Instruction& out = decoder.out;
  const ptx::Type type = take_integer_type(decoder);
  out.variant = decoder.opcode() == "max" ? 1 : 0;
  out.saturate = decoder.take("relu");
  decoder.operands(type, {type, type});
  if (!out.saturate && type.packed == 1) {
    out.handler = out.variant == 1 ? LABRUN_LANEWISE(by_integer_type, type, maximum)
                                   : LABRUN_LANEWISE(by_integer_type, type, minimum);
    return;
  }
  use_scalar(decoder, [](const Instruction& instruction, const std::uint64_t* operands) {
    const Exact a = exact_value(operands[0], instruction.type);
    const Exact b = exact_value(operands[1], instruction.type);
    const Exact chosen = instruction.variant == 1 ? std::max(a, b) : std::min(a, b);
    return static_cast<std::uint64_t>(instruction.saturate ? std::max<Exact>(chosen, 0) : chosen);
  });
}

void decode_negate(Decoder& decoder) {
  const ptx::Type type = take_integer_type(decoder);
  decoder.operands(type, {type});
  decoder.out.handler = LABRUN_LANEWISE(by_width, type, negate);
}

void decode_absolute(Decoder& decoder) {
  const ptx::Type type = take_integer_type(decoder);
  decoder.operands(type, {type});
  use_scalar(decoder, [](const Instruction& instruction, const std::uint64_t* operands) {
    return exact_value(operands[0], instruction.type) < 0 ? 0 - operands[0] : operands[0];
  });
}

void decode_absolute_difference(Decoder& decoder) {
  const ptx::Type type = take_integer_type(decoder);
  decoder.operands(type, {type, type, type});
  use_scalar(decoder, [](const Instruction& instruction, const std::uint64_t* operands) {
    const Exact difference =
        exact_value(operands[0], instruction.type) - exact_value(operands[1], instruction.type);
    return operands[2] + static_cast<std::uint64_t>(difference < 0 ? -difference : difference);
  });
}

// dp4a and dp2a: `type` describes the parts of the first operand, and `offset` the first byte of
// the second.
void decode_dot_product(Decoder& decoder) {
  Instruction& out = decoder.out;
  const bool four = decoder.opcode() == "dp4a";
  out.offset = four ? 0 : 2 * decoder.take_one({"lo", "hi"});
  out.type = {decoder.take_type().kind, static_cast<std::uint8_t>(four ? 8 : 16)};
  out.source_type = {decoder.take_type().kind, 8};
  decoder.operands(ptx::b32, {ptx::b32, ptx::b32, ptx::b32});
  use_scalar(decoder, [](const Instruction& instruction, const std::uint64_t* operands) {
    std::uint64_t sum = operands[2];
    for (unsigned part = 0; part < 32U / instruction.type.bits; ++part) {
      sum += extended(operands[0] >> (part * instruction.type.bits), instruction.type) *
             extended(operands[1] >> (8 * (part + instruction.offset)), instruction.source_type);
    }
    return sum;
  });
}

}  // namespace

std::span<const Opcode> integer_opcodes() {
  static constexpr Opcode opcodes[] = {
      {"add", decode_add},          {"addc", decode_add},
      {"sub", decode_add},          {"subc", decode_add},
      {"mul", decode_multiply},     {"mul24", decode_multiply},
      {"mad", decode_multiply},     {"mad24", decode_multiply},
      {"madc", decode_multiply},    {"div", decode_divide},
      {"rem", decode_divide},       {"min", decode_extremum},
      {"max", decode_extremum},     {"neg", decode_negate},
      {"abs", decode_absolute},     {"sad", decode_absolute_difference},
      {"dp4a", decode_dot_product}, {"dp2a", decode_dot_product},
  };
  return opcodes;
}

}  // namespace labrun::sim
