// Floating-point arithmetic in float, double, half and bfloat16.
#include <cfenv>
#include <cmath>

#include "sim/ops/float_format.h"
#include "sim/ops/inlined.h"

namespace labrun::sim {
namespace {

using Operands = const std::uint64_t*;

// Flags in `variant`.
constexpr std::uint32_t has_relu = 1;        // .relu
constexpr std::uint32_t propagates_nan = 2;  // .NaN
constexpr std::uint32_t is_maximum = 4;

template <class T>
T float_add(T a, T b) {
  return canonical(a + b);
}
template <class T>
T float_subtract(T a, T b) {
  return canonical(a - b);
}
template <class T>
T float_multiply(T a, T b) {
  return canonical(a * b);
}
template <class T>
T float_divide(T a, T b) {
  return canonical(a / b);
}
template <class T>
T float_multiply_add(T a, T b, T c) {
  return canonical(std::fma(a, b, c));
}
template <class T>
T square_root(T a) {
  return canonical(std::sqrt(a));
}
double reciprocal(double a) {
  return 1 / a;
}

// The vectorised form, where no modifier asks for more than the CPU does by default.
template <class Choose>
Handler by_plain_float_type(const Instruction& instruction, const Choose& choose) {
  if (instruction.rounding != Rounding::nearest || instruction.flush_to_zero ||
      instruction.saturate) {
    return nullptr;
  }
  return instruction.type == ptx::f32   ? choose(float{})
         : instruction.type == ptx::f64 ? choose(double{})
                                        : nullptr;
}

double operand(const Instruction& instruction, Operands operands, std::size_t index) {
  return decode_float(instruction.type, operands[index], instruction.flush_to_zero);
}

// Gives an operation as many of the operands as it takes. For products, quotients and roots of
// floats, a double is exact or too close to mislead.
template <auto operation>
double in_double(double a, double b, double c, Rounding /*rounding*/) {
  if constexpr (std::is_invocable_v<decltype(operation), double>) {
    return operation(a);
  } else if constexpr (std::is_invocable_v<decltype(operation), double, double>) {
    return operation(a, b);
  } else {
    return operation(a, b, c);
  }
}

// Narrower types are computed in double, exactly or with a sticky last bit, and rounded once.
// Doubles have nothing wider to go through, so the CPU's own rounding mode is changed for them.
template <auto operation, auto narrow = in_double<operation>>
std::uint64_t rounded(const Instruction& instruction, Operands operands) {
  const volatile double a = operand(instruction, operands, 0);
  const volatile double b = operand(instruction, operands, 1);
  const volatile double c = operand(instruction, operands, 2);
  if (instruction.type != ptx::f64) {
    const double value = narrow(a, b, c, instruction.rounding);
    return finish_float(instruction,
                        (instruction.variant & has_relu) != 0 && value <= 0 ? 0 : value);
  }
  static constexpr std::array modes{FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD,
                                    FE_TONEAREST};
  std::fesetround(modes[static_cast<std::size_t>(instruction.rounding)]);
  const volatile double value = in_double<operation>(a, b, c, instruction.rounding);
  std::fesetround(FE_TONEAREST);
  return finish_float(instruction, value);
}

double narrow_sum(double a, double b, double /*c*/, Rounding rounding) {
  return sticky_sum(a, b, rounding);
}
double narrow_difference(double a, double b, double /*c*/, Rounding rounding) {
  return sticky_sum(a, -b, rounding);
}
double narrow_fused(double a, double b, double c, Rounding rounding) {
  return sticky_sum(a * b, c, rounding);
}

void take_operands(Decoder& decoder, std::size_t count, unsigned flops) {
  Instruction& out = decoder.out;
  decoder.take_float_modifiers();
  out.type = decoder.take_type();
  out.flops = static_cast<std::uint16_t>(flops * out.type.packed);
  decoder.require(out.type.is_float() && decoder.operand_count() == count + 1);
  decoder.write(0, out.type);
  for (std::size_t index = 1; index <= count; ++index) {
    decoder.read(index, out.type);
  }
}

void use_either(Decoder& decoder, Handler vectorised, Scalar scalar) {
  use_scalar(decoder, scalar);
  decoder.out.handler = vectorised != nullptr ? vectorised : decoder.out.handler;
}

void decode_float_add(Decoder& decoder) {
  take_operands(decoder, 2, 1);
  use_either(decoder, LABRUN_LANEWISE(by_plain_float_type, decoder.out, float_add),
             rounded<float_add<double>, narrow_sum>);
}

void decode_float_subtract(Decoder& decoder) {
  take_operands(decoder, 2, 1);
  use_either(decoder, LABRUN_LANEWISE(by_plain_float_type, decoder.out, float_subtract),
             rounded<float_subtract<double>, narrow_difference>);
}

void decode_float_multiply(Decoder& decoder) {
  take_operands(decoder, 2, 1);
  use_either(decoder, LABRUN_LANEWISE(by_plain_float_type, decoder.out, float_multiply),
             rounded<float_multiply<double>>);
}

void decode_float_multiply_add(Decoder& decoder) {
  take_operands(decoder, 3, 2);
  decoder.out.variant = decoder.take("relu") ? has_relu : 0;
  use_either(decoder, LABRUN_LANEWISE(by_plain_float_type, decoder.out, float_multiply_add),
             rounded<float_multiply_add<double>, narrow_fused>);
  if (decoder.out.type == ptx::f64 && decoder.out.handler != each_lane) {
    decoder.out.handler = vectorised<multiply_add_doubles>;
  }
}

// The approximate instructions give the correctly rounded result here, which is within their
// bounds.
void decode_float_divide(Decoder& decoder) {
  take_operands(decoder, 2, 1);
  decoder.take("full");
  if (!decoder.take("approx")) {
    use_either(decoder, LABRUN_LANEWISE(by_plain_float_type, decoder.out, float_divide),
               rounded<float_divide<double>>);
    return;
  }
  use_scalar(decoder, [](const Instruction& instruction, Operands operands) {
    const double divisor = operand(instruction, operands, 1);
    return finish_float(instruction, operand(instruction, operands, 0) *
                                         (std::abs(divisor) > 0x1p126 ? 0 / divisor : 1 / divisor));
  });
}

void decode_reciprocal(Decoder& decoder) {
  take_operands(decoder, 1, 1);
  decoder.take("approx");
  use_scalar(decoder, rounded<reciprocal>);
}

void decode_square_root(Decoder& decoder) {
  take_operands(decoder, 1, 1);
  decoder.take("approx");
  use_either(decoder, LABRUN_LANEWISE(by_plain_float_type, decoder.out, square_root),
             rounded<square_root<double>>);
}

template <class Function>
void decode_approximation(Decoder& decoder) {
  take_operands(decoder, 1, 1);
  decoder.take("approx");
  use_scalar(decoder, [](const Instruction& instruction, Operands operands) {
    return finish_float(instruction, Function{}(operand(instruction, operands, 0)));
  });
}

using ReciprocalRoot = decltype([](double x) { return 1 / std::sqrt(x); });
using Sine = decltype([](double x) { return std::sin(x); });
using Cosine = decltype([](double x) { return std::cos(x); });
using Logarithm = decltype([](double x) { return std::log2(x); });
using Exponential = decltype([](double x) { return std::exp2(x); });
using HyperbolicTangent = decltype([](double x) { return std::tanh(x); });

void decode_float_extremum(Decoder& decoder) {
  take_operands(decoder, 2, 0);
  decoder.out.variant =
      (decoder.take("NaN") ? propagates_nan : 0) | (decoder.opcode() == "max" ? is_maximum : 0);
  use_scalar(decoder, [](const Instruction& instruction, Operands operands) {
    const double a = operand(instruction, operands, 0);
    const double b = operand(instruction, operands, 1);
    if (std::isnan(a) || std::isnan(b)) {
      return finish_float(instruction, (instruction.variant & propagates_nan) != 0 ? a + b
                                       : std::isnan(a)                             ? b
                                                                                   : a);
    }
    const bool a_is_less = a < b || (a == b && std::signbit(a));
    return finish_float(instruction,
                        a_is_less == ((instruction.variant & is_maximum) == 0) ? a : b);
  });
}

void decode_float_negate(Decoder& decoder) {
  take_operands(decoder, 1, 0);
  use_scalar(decoder, [](const Instruction& instruction, Operands operands) {
    return finish_float(instruction, -operand(instruction, operands, 0));
  });
}

void decode_float_absolute(Decoder& decoder) {
  take_operands(decoder, 1, 0);
  use_scalar(decoder, [](const Instruction& instruction, Operands operands) {
    return finish_float(instruction, std::abs(operand(instruction, operands, 0)));
  });
}

void decode_copy_sign(Decoder& decoder) {
  take_operands(decoder, 2, 0);
  use_scalar(decoder, [](const Instruction& instruction, Operands operands) {
    const std::uint64_t magnitude = low_bits(instruction.type.bits - 1U);
    return (operands[0] & ~magnitude) | (operands[1] & magnitude);
  });
}

void decode_classify(Decoder& decoder) {
  decoder.out.variant =
      decoder.take_one({"finite", "infinite", "number", "notanumber", "normal", "subnormal"});
  decoder.out.type = decoder.take_type();
  decoder.operands(ptx::pred, {decoder.out.type});
  use_scalar(decoder, [](const Instruction& instruction, Operands operands) -> std::uint64_t {
    const double value = decode_float(instruction.type, operands[0]);
    const bool is_subnormal = value != 0 && decode_float(instruction.type, operands[0], true) == 0;
    const std::array classes{std::isfinite(value),
                             std::isinf(value),
                             !std::isnan(value),
                             std::isnan(value),
                             std::isfinite(value) && !is_subnormal,
                             is_subnormal};
    return classes[instruction.variant] ? 1 : 0;
  });
}

}  // namespace

std::span<const Opcode> float_opcodes() {
  static constexpr Opcode opcodes[] = {
      {"add", decode_float_add},
      {"sub", decode_float_subtract},
      {"mul", decode_float_multiply},
      {"fma", decode_float_multiply_add},
      {"mad", decode_float_multiply_add},
      {"div", decode_float_divide},
      {"rcp", decode_reciprocal},
      {"sqrt", decode_square_root},
      {"rsqrt", decode_approximation<ReciprocalRoot>},
      {"sin", decode_approximation<Sine>},
      {"cos", decode_approximation<Cosine>},
      {"lg2", decode_approximation<Logarithm>},
      {"ex2", decode_approximation<Exponential>},
      {"tanh", decode_approximation<HyperbolicTangent>},
      {"min", decode_float_extremum},
      {"max", decode_float_extremum},
      {"neg", decode_float_negate},
      {"abs", decode_float_absolute},
      {"copysign", decode_copy_sign},
      {"testp", decode_classify},
  };
  return opcodes;
}

}  // namespace labrun::sim
