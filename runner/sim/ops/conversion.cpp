// Conversions between types, and between address spaces.
#include <algorithm>
#include <cmath>

#include "sim/ops/float_format.h"
#include "sim/ops/inlined.h"

namespace labrun::sim {
namespace {

using Operands = const std::uint64_t*;

// Flags in `variant`.
constexpr std::uint32_t to_whole_number = 1;
constexpr std::uint32_t clamps_at_zero = 2;
constexpr std::uint32_t stays_finite = 4;

template <class To, class From>
To convert(From value) {
  return static_cast<To>(value);
}

Exact clamp_to(ptx::Type type, Exact value) {
  const Exact highest = low_bits(type.is_signed() ? type.bits - 1U : type.bits);
  return std::clamp<Exact>(value, type.is_signed() ? -highest - 1 : 0, highest);
}

double whole_number(double value, Rounding rounding) {
  return rounding == Rounding::zero   ? std::trunc(value)
         : rounding == Rounding::down ? std::floor(value)
         : rounding == Rounding::up   ? std::ceil(value)
                                      : std::nearbyint(value);
}

// .ftz concerns floats only, at whichever end they are.
double source_value(const Instruction& instruction, std::uint64_t bits) {
  return decode_float(instruction.source_type, bits,
                      instruction.flush_to_zero && instruction.source_type == ptx::f32);
}

std::uint64_t integer_from_integer(const Instruction& instruction, Operands operands) {
  const Exact value = exact_value(operands[0], instruction.source_type);
  return extended(
      static_cast<std::uint64_t>(instruction.saturate ? clamp_to(instruction.type, value) : value),
      instruction.type);
}

std::uint64_t integer_from_float(const Instruction& instruction, Operands operands) {
  const double value = whole_number(source_value(instruction, operands[0]), instruction.rounding);
  if (std::isnan(value)) {
    const bool gives_top_bit = instruction.type.bits == 64 || instruction.source_type == ptx::f64;
    return gives_top_bit
               ? extended(std::uint64_t{1} << (instruction.type.bits - 1), instruction.type)
               : 0;
  }
  return static_cast<std::uint64_t>(
      clamp_to(instruction.type, static_cast<Exact>(std::clamp(value, -0x1p65, 0x1p65))));
}

std::uint64_t float_from_integer(const Instruction& instruction, Operands operands) {
  const Exact exact = exact_value(operands[0], instruction.source_type);
  double value = static_cast<double>(exact);
  const auto error = static_cast<double>(exact - static_cast<Exact>(value));
  if (instruction.type != ptx::f64) {
    return finish_float(instruction, sticky(value, error));
  }
  const bool downwards = instruction.rounding == Rounding::down ||
                         (instruction.rounding == Rounding::zero && exact > 0);
  if (instruction.rounding != Rounding::nearest && (downwards ? error < 0 : error > 0)) {
    value = std::nextafter(value, downwards ? -HUGE_VAL : HUGE_VAL);
  }
  return finish_float(instruction, value);
}

// Most conversions give the one canonical NaN. These keep what fits of the NaN that went in.
std::optional<std::uint64_t> kept_nan(const Instruction& instruction, std::uint64_t bits) {
  const ptx::Type to = instruction.type;
  if (instruction.source_type == ptx::f64 && (to == ptx::f32 || to == ptx::f16)) {
    const unsigned dropped = to == ptx::f32 ? 29 : 42;
    const std::uint64_t quiet = to == ptx::f32 ? 0x7fc0'0000 : 0x7e00;
    return bits >> 63 << (to.bits - 1) | quiet | (bits & low_bits(52)) >> dropped;
  }
  if (instruction.source_type == ptx::bf16 && to == ptx::f32) {
    return bits << 16;
  }
  if (to.kind == ptx::Type::Kind::tf32 && instruction.rounding == Rounding::away) {
    return bits & ~low_bits(13);
  }
  return std::nullopt;
}

std::uint64_t float_from_float(const Instruction& instruction, Operands operands) {
  double value = source_value(instruction, operands[0]);
  if (std::isnan(value) && !instruction.saturate) {
    if (const std::optional<std::uint64_t> nan = kept_nan(instruction, operands[0])) {
      return *nan;
    }
  }
  if ((instruction.variant & to_whole_number) != 0) {
    value = whole_number(value, instruction.rounding);
  }
  if (((instruction.variant & clamps_at_zero) != 0 && value <= 0) ||
      (instruction.saturate && !(value > 0))) {
    value = 0;
  }
  const ptx::Type type = instruction.type;
  const std::uint64_t bits =
      encode_float(type, instruction.saturate ? std::min(value, 1.0) : value, instruction.rounding,
                   instruction.flush_to_zero && type == ptx::f32);
  if ((instruction.variant & stays_finite) != 0 && std::isinf(decode_float(type, bits))) {
    return encode_float(type, std::copysign(0x1p1000, value), Rounding::zero);
  }
  return bits;
}

std::uint64_t pair_from_floats(const Instruction& instruction, Operands operands) {
  return float_from_float(instruction, operands) << 16 |
         float_from_float(instruction, operands + 1);
}

// Conversions to and from 8-bit floats take pairs. Those to them always stay finite.
std::uint64_t fp8_pair(const Instruction& instruction, Operands operands) {
  const ptx::Type to{instruction.type.kind, instruction.type.bits};
  const ptx::Type from{instruction.source_type.kind, instruction.source_type.bits};
  const std::array sources = from == ptx::f32 ? std::array{operands[1], operands[0]}
                                              : std::array{operands[0], operands[0] >> from.bits};
  const double largest = !to.is_fp8() ? HUGE_VAL : to.kind == ptx::Type::Kind::e4m3 ? 448 : 57344;
  std::uint64_t bits = 0;
  for (unsigned half = 0; half < 2; ++half) {
    const double value = decode_float(from, sources[half] & low_bits(from.bits));
    const bool is_cut = (instruction.variant & clamps_at_zero) != 0 && value <= 0;
    bits |= encode_float(to, is_cut ? 0 : std::clamp(value, -largest, largest)) << (half * to.bits);
  }
  return bits;
}

// Every int that indexes an array goes through this.
LABRUN_VECTORISED void extend_sign(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const Row* value = &warp.rows[instruction.operands[0]];
  write_rows<2>(&warp.rows[instruction.result], lanes, [&](Row* wide, unsigned lane) {
    const auto low = get<std::int32_t>(value, lane);
    put(&wide[0], lane, low);
    put(&wide[1], lane, low >> 31);
  });
}

std::uint32_t float_from_bfloat(std::uint32_t bits) {
  return bits << 16;
}

std::uint32_t bfloat_from_float(std::uint32_t bits) {
  return (bits & 0x7fff'ffff) > 0x7f80'0000 ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

std::uint32_t bfloats_from_floats(std::uint32_t high, std::uint32_t low) {
  return bfloat_from_float(high) << 16 | bfloat_from_float(low);
}

void narrow(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  Narrowing& narrowed = warp.machine.doubts.narrowed;
  for (const unsigned lane : Lanes{lanes}) {
    const auto value = static_cast<std::int32_t>(read_lane(warp, instruction.reads[0], lane));
    if (value > narrowed.value) {
      narrowed = {value, warp.machine.line_of(instruction.site)};
    }
  }
  each_lane(warp, instruction, lanes);
}

Handler vectorised_conversion(const Instruction& instruction) {
  const ptx::Type to = instruction.type;
  const ptx::Type from = instruction.source_type;
  if (instruction.saturate || instruction.flush_to_zero || instruction.variant != 0 ||
      instruction.rounding != Rounding::nearest || instruction.writes[0].wide != (to.bits == 64)) {
    return nullptr;
  }
  if (to.is_integer() && to.bits == 64 && from.is_signed() && from.bits == 32) {
    return extend_sign;
  }
  if (to.is_integer() && to.bits >= 32) {
    return by_integer_type(from, [&]<class From>(From) -> Handler {
      return to.bits == 64 ? lanewise<convert<std::uint64_t, From>>
                           : lanewise<convert<std::uint32_t, From>>;
    });
  }
  if (to == ptx::f32 && from.is_integer() && from.bits == 32) {
    return from.is_signed() ? lanewise<convert<float, std::int32_t>>
                            : lanewise<convert<float, std::uint32_t>>;
  }
  if (to == ptx::f32 && from == ptx::bf16) {
    return lanewise<float_from_bfloat>;
  }
  if (to.kind == ptx::Type::Kind::bfloat && from == ptx::f32) {
    return to.packed == 2 ? lanewise<bfloats_from_floats> : lanewise<bfloat_from_float>;
  }
  if (to == ptx::f32 && from == ptx::f64) {
    return lanewise<convert<float, double>>;
  }
  return to == ptx::f64 && from == ptx::f32 ? sim::vectorised<widen_floats> : nullptr;
}

void decode_convert(Decoder& decoder) {
  Instruction& out = decoder.out;
  decoder.take_float_modifiers();
  if (const auto rounding = decoder.take_any({"rni", "rzi", "rmi", "rpi"})) {
    out.rounding = static_cast<Rounding>(*rounding);
    out.variant = to_whole_number;
  }
  out.variant |=
      (decoder.take("relu") ? clamps_at_zero : 0) | (decoder.take("satfinite") ? stays_finite : 0);
  const ptx::Type to = out.type = decoder.take_type();
  const ptx::Type from = out.source_type = decoder.take_type();
  out.handler = each_lane;
  if (to.is_fp8() || from.is_fp8()) {
    from == ptx::f32 ? decoder.operands(to, {from, from}) : decoder.operands(to, {from});
    out.scalar = fp8_pair;
    return;
  }
  if (to.packed == 2) {
    decoder.require(to.is_float() && from == ptx::f32);
    decoder.operands(to, {from, from});
    out.scalar = pair_from_floats;
    out.spread = Spread::pair;
  } else {
    decoder.require(from.packed == 1);
    decoder.operands(to, {from});
    out.spread =
        to.is_integer() && from.is_integer() && !out.saturate ? Spread::bits : Spread::convert;
    if (to.is_float()) {
      out.scalar = from.is_float() ? float_from_float : float_from_integer;
    } else {
      out.scalar = from.is_float() ? integer_from_float : integer_from_integer;
    }
  }
  if (const Handler vectorised = vectorised_conversion(out)) {
    out.handler = vectorised;
  } else if (out.spread == Spread::bits && to.bits <= 16 && from.bits > 16) {
    out.handler = narrow;
  }
}

Address generic_from_shared(std::uint32_t address) {
  return address_of(shared_window_id) | address;
}

// Only shared memory has addresses of its own. All other spaces use their generic ones.
void decode_convert_address(Decoder& decoder) {
  const bool to_space = decoder.take("to");
  const bool is_shared = decoder.take_space() == ptx::Space::shared;
  const ptx::Type type = decoder.take_type();
  decoder.require(type.bits == 64);
  decoder.operands(type, {type});
  decoder.out.handler = !is_shared ? lanewise<convert<Address, Address>>
                        : to_space ? lanewise<convert<Address, std::uint32_t>>
                                   : lanewise<generic_from_shared>;
}

void decode_is_in_space(Decoder& decoder) {
  // `variant` says that the shared memory of other blocks does not count.
  decoder.out.variant = decoder.symbols().linker().image().maps_blocks &&
                                !decoder.source().opcode.ends_with("cluster")
                            ? 1
                            : 0;
  decoder.out.space = decoder.take_space();
  decoder.require(decoder.out.space != ptx::Space::constant &&
                  decoder.out.space != ptx::Space::param);
  decoder.operands(ptx::pred, {ptx::b64});
  use_scalar(decoder, [](const Instruction& instruction, Operands operands) -> std::uint64_t {
    const ObjectId id = id_of(operands[0]) & ~host_bit;
    const ptx::Space space = id == shared_window_id ? ptx::Space::shared
                             : id >= first_local_id ? ptx::Space::local
                                                    : ptx::Space::global;
    const bool is_foreign = space == ptx::Space::shared && instruction.variant != 0 &&
                            static_cast<std::uint32_t>(operands[0]) >= block_address_step;
    return space == instruction.space && !is_foreign ? 1 : 0;
  });
}

}  // namespace

std::span<const Opcode> conversion_opcodes() {
  static constexpr Opcode opcodes[] = {
      {"cvt", decode_convert}, {"cvta", decode_convert_address}, {"isspacep", decode_is_in_space}};
  return opcodes;
}

}  // namespace labrun::sim
