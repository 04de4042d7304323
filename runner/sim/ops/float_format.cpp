#include "sim/ops/float_format.h"

#include <algorithm>
#include <cmath>

namespace labrun::sim {
namespace {

struct Format {
  int exponent_bits;
  int fraction_bits;

  // E4M3 has no infinity. Its highest exponent is an ordinary one, but for the one NaN.
  bool is_finite() const { return exponent_bits == 4; }
  int bias() const { return (1 << (exponent_bits - 1)) - 1; }
  std::uint64_t sign() const { return std::uint64_t{1} << (exponent_bits + fraction_bits); }
  std::uint64_t smallest_normal() const { return std::uint64_t{1} << fraction_bits; }
  std::uint64_t infinity() const { return sign() - smallest_normal(); }
};

constexpr Format binary64{11, 52};
constexpr int tf32_padding = 13;  // A tf32 lies in the upper bits of a float.

Format format_of(ptx::Type type) {
  using enum ptx::Type::Kind;
  if (type.kind == bfloat || type.kind == tf32) {
    return {8, type.kind == bfloat ? 7 : 10};
  }
  if (type.is_fp8()) {
    return type.kind == e4m3 ? Format{4, 3} : Format{5, 2};
  }
  return type.bits == 16 ? Format{5, 10} : type.bits == 32 ? Format{8, 23} : binary64;
}

std::uint64_t flushed(Format format, std::uint64_t bits) {
  return (bits & format.infinity()) == 0 ? bits & format.sign() : bits;
}

bool rounds_away_from_zero(Rounding rounding, bool negative) {
  return rounding == (negative ? Rounding::down : Rounding::up);
}

// The bits of a finite, non-zero magnitude.
std::uint64_t round_magnitude(Format format, double magnitude, Rounding rounding, bool negative) {
  const auto bits = std::bit_cast<std::uint64_t>(magnitude);
  const int exponent = static_cast<int>(bits >> binary64.fraction_bits) - binary64.bias();
  const int kept_exponent = std::max(exponent, 1 - format.bias());
  const int dropped =
      std::min(binary64.fraction_bits - format.fraction_bits + kept_exponent - exponent, 62);
  const std::uint64_t significand =
      (bits & (binary64.smallest_normal() - 1)) | binary64.smallest_normal();
  std::uint64_t kept = significand >> dropped;
  const std::uint64_t rest = significand - (kept << dropped);
  const std::uint64_t half = std::uint64_t{1} << (dropped - 1);
  const bool to_nearest = rounding == Rounding::nearest || rounding == Rounding::away;
  const bool tie_goes_up = rounding == Rounding::away || kept % 2 == 1;
  if (to_nearest ? rest > half || (rest == half && tie_goes_up)
                 : rest != 0 && rounds_away_from_zero(rounding, negative)) {
    ++kept;
  }
  // The leading one of `kept` carries into the exponent's field.
  const std::uint64_t result =
      (static_cast<std::uint64_t>(kept_exponent + format.bias() - 1) << format.fraction_bits) +
      kept;
  if (format.is_finite()) {
    return std::min(result, format.sign() - 2);
  }
  return std::min(result, format.infinity() -
                              (to_nearest || rounds_away_from_zero(rounding, negative) ? 0 : 1));
}

}  // namespace

double decode_float(ptx::Type type, std::uint64_t bits, bool flush) {
  const Format format = format_of(type.kind == ptx::Type::Kind::tf32 ? ptx::f32 : type);
  bits = flush ? flushed(format, bits) : bits;
  if (type.bits == 64) {
    return std::bit_cast<double>(bits);
  }
  if (format.exponent_bits == 8) {
    return std::bit_cast<float>(static_cast<std::uint32_t>(type.bits == 16 ? bits << 16 : bits));
  }
  if (format.is_finite()) {
    const auto fields = static_cast<std::uint32_t>(bits & 0x7f);
    const double magnitude =
        fields == 0x7f ? NAN : double{std::bit_cast<float>(fields << 20)} * 0x1p120;
    return (bits & format.sign()) != 0 ? -magnitude : magnitude;
  }
  if (type.bits == 8) {
    return decode_float(ptx::f16, bits << 8);
  }
  // A half's fields, placed in a float's, are off by the difference of the biases.
  const auto fields = static_cast<std::uint32_t>(bits & (format.sign() - 1)) << 13;
  const bool is_finite = (bits & format.infinity()) != format.infinity();
  const double magnitude = is_finite ? double{std::bit_cast<float>(fields)} * 0x1p112
                                     : std::bit_cast<float>(fields | 0x7f80'0000);
  return (bits & format.sign()) != 0 ? -magnitude : magnitude;
}

std::uint64_t encode_float(ptx::Type type, double value, Rounding rounding, bool flush) {
  const Format format = format_of(type);
  std::uint64_t bits = 0;
  if (type.bits == 64) {
    bits = std::bit_cast<std::uint64_t>(value);
  } else if (std::isnan(value)) {
    bits = format.sign() - 1;
  } else {
    const bool negative = std::signbit(value);
    bits = std::isinf(value) ? format.infinity()
           : value == 0      ? 0
                             : round_magnitude(format, std::abs(value), rounding, negative);
    bits |= negative ? format.sign() : 0;
  }
  return (flush ? flushed(format, bits) : bits)
         << (type.kind == ptx::Type::Kind::tf32 ? tf32_padding : 0);
}

double sticky(double rounded, double error) {
  const auto bits = std::bit_cast<std::uint64_t>(rounded);
  if (!std::isfinite(rounded) || error == 0 || bits % 2 == 1) {
    return rounded;
  }
  return std::bit_cast<double>((error > 0) == (rounded > 0) ? bits + 1 : bits - 1);
}

double sticky_sum(double a, double b, Rounding rounding) {
  const double sum = a + b;
  if (sum == 0 && rounding == Rounding::down) {
    return -(-a - b);  // An exact zero is negative in this mode, unless both terms are +0.
  }
  const double b_part = sum - a;
  return sticky(sum, (a - (sum - b_part)) + (b - b_part));
}

std::uint64_t finish_float(const Instruction& instruction, double value) {
  if (instruction.saturate) {
    value = value > 0 ? std::min(value, 1.0) : 0;
  }
  return encode_float(instruction.type, value, instruction.rounding, instruction.flush_to_zero);
}

}  // namespace labrun::sim
