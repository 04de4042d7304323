// mma and wmma.mma: D = A * B + C on the tensor cores, rounded as an H100 rounds it.
#include <algorithm>
#include <cmath>
#include <limits>

#include "sim/ops/float_format.h"
#include "sim/ops/fragment.h"
#include "sim/ops/lanewise.h"

namespace labrun::sim {
namespace {

// In `variant`. The instruction's `type` is that of D, and its `source_type` that of A.
struct ProductForm {
  std::uint8_t shape;
  std::uint8_t a_registers;  // With any that only repeat others.
  std::uint8_t c_bits;
  bool b_is_signed;
};

// The hardware lines up all terms of a sum under the largest exponent among them, and cuts each
// off this many bits below it. A product's exponent is just the sum of its factors'.
constexpr double finest_share = 0x1p-25;

struct Numbers {
  std::array<double, Tile::max_elements> values;
  std::array<double, Tile::max_elements> scales;  // Two to the power of the exponent; 0 for zero.
};

double scale_of(double value, ptx::Type type) {
  constexpr std::uint64_t exponent_field = 0x7ff0'0000'0000'0000;
  const auto scale = std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) & exponent_field);
  return value == 0 ? 0 : std::max(scale, type == ptx::f16 ? 0x1p-14 : 0x1p-126);
}

Numbers numbers_of(const Tile& tile, unsigned count, ptx::Type type) {
  const std::uint32_t used_bits = type.kind == ptx::Type::Kind::tf32 ? 0xffff'e000 : ~0U;
  Numbers numbers;
  for (unsigned index = 0; index < count; ++index) {
    numbers.values[index] = decode_float(type, tile.bits[index] & used_bits);
    numbers.scales[index] = scale_of(numbers.values[index], type);
  }
  return numbers;
}

// Adds the products for `depth` values of k, from `first` on, to the sums. Nothing here rounds but
// the cutting off, as a double holds each product and each sum exactly.
LABRUN_VECTORISED void add_products(Shape shape, unsigned first, unsigned depth, const Numbers& a,
                                    const Numbers& b, Numbers& sums) {
  constexpr unsigned width = 8;
  for (unsigned start = 0; start < shape.m * shape.n; start += width) {
    const unsigned row = start / shape.n * shape.k;
    const unsigned column = start % shape.n;
    std::array<double, width> largest;
    for (unsigned each = 0; each < width; ++each) {
      largest[each] = std::max(sums.scales[start + each], 0x1p-300);
    }
    for (unsigned k = first; k < first + depth; ++k) {
      const double* const scales = &b.scales[k * shape.n + column];
      for (unsigned each = 0; each < width; ++each) {
        largest[each] = std::max(largest[each], a.scales[row + k] * scales[each]);
      }
    }
    std::array<double, width> per_unit;
    std::array<double, width> units;
    for (unsigned each = 0; each < width; ++each) {
      per_unit[each] = 1 / (std::min(largest[each], 0x1p300) * finest_share);
      units[each] = std::trunc(sums.values[start + each] * per_unit[each]);
    }
    for (unsigned k = first; k < first + depth; ++k) {
      const double* const values = &b.values[k * shape.n + column];
      for (unsigned each = 0; each < width; ++each) {
        units[each] += std::trunc(a.values[row + k] * values[each] * per_unit[each]);
      }
    }
    for (unsigned each = 0; each < width; ++each) {
      sums.values[start + each] = units[each] / per_unit[each] + 0.0;  // A zero is positive.
    }
  }
}

std::uint32_t rounded_sum(ptx::Type type, double sum) {
  const bool truncates = type == ptx::f32 && std::abs(sum) < 0x1p128;
  return static_cast<std::uint32_t>(
      encode_float(type, sum, truncates ? Rounding::zero : Rounding::nearest));
}

void multiply_floats(const Instruction& instruction, ProductForm form, const Tile& a, const Tile& b,
                     Tile& sums) {
  const Shape shape = shape_of(form.shape);
  const Numbers a_numbers = numbers_of(a, shape.m * shape.k, instruction.source_type);
  const Numbers b_numbers = numbers_of(b, shape.k * shape.n, instruction.source_type);
  // wmma multiplies tf32 in two steps.
  const unsigned depth = shape.n == 16 && shape.k == 8 ? 4 : shape.k;
  ptx::Type type{ptx::Type::Kind::ieee, form.c_bits};
  for (unsigned first = 0; first < shape.k; first += depth) {
    Numbers numbers = numbers_of(sums, shape.m * shape.n, type);
    add_products(shape, first, depth, a_numbers, b_numbers, numbers);
    type = instruction.type;
    for (unsigned index = 0; index < shape.m * shape.n; ++index) {
      sums.bits[index] = rounded_sum(type, numbers.values[index]);
    }
  }
}

void multiply_integers(const Instruction& instruction, ProductForm form, const Tile& a,
                       const Tile& b, Tile& sums) {
  using Limits = std::numeric_limits<std::int32_t>;
  const Shape shape = shape_of(form.shape);
  const auto value = [](std::uint32_t bits, bool is_signed) -> std::int64_t {
    return is_signed && bits > 127 ? std::int64_t{bits} - 256 : bits;
  };
  for (unsigned index = 0; index < shape.m * shape.n; ++index) {
    std::int64_t sum = static_cast<std::int32_t>(sums.bits[index]);
    for (unsigned k = 0; k < shape.k; ++k) {
      sum += value(a.bits[index / shape.n * shape.k + k], instruction.source_type.is_signed()) *
             value(b.bits[k * shape.n + index % shape.n], form.b_is_signed);
    }
    sums.bits[index] = static_cast<std::uint32_t>(
        instruction.saturate ? std::clamp<std::int64_t>(sum, Limits::min(), Limits::max()) : sum);
  }
}

// An unwritten element spoils only its own row or column, which a kernel may well never store.
void spread_unwritten(Shape shape, const Tile& a, const Tile& b, Tile& sums) {
  for (unsigned index = 0; index < shape.m * shape.n; ++index) {
    for (unsigned k = 0; k < shape.k && sums.origins[index] == is_written; ++k) {
      sums.mark(index, std::max(a.origins[index / shape.n * shape.k + k],
                                b.origins[k * shape.n + index % shape.n]));
    }
  }
}

void multiply_tiles(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  if (!is_whole_warp(warp, instruction, lanes)) {
    return;
  }
  const auto form = std::bit_cast<ProductForm>(instruction.variant);
  const Shape shape = shape_of(form.shape);
  const std::span<const Slot> reads = instruction.reads;
  const std::array layouts{layout_of(shape, Role::a, instruction.source_type),
                           layout_of(shape, Role::b, instruction.source_type),
                           layout_of(shape, Role::accumulator, {.bits = form.c_bits}),
                           layout_of(shape, Role::accumulator, instruction.type)};
  const Tile a = read_fragment(warp, reads, layouts[0]);
  const Tile b = read_fragment(warp, reads.subspan(form.a_registers), layouts[1]);
  Tile sums = read_fragment(warp, reads.last(layouts[2].registers()), layouts[2]);
  (instruction.type.is_float() ? multiply_floats : multiply_integers)(instruction, form, a, b,
                                                                      sums);
  if (a.any_unwritten || b.any_unwritten) {
    spread_unwritten(shape, a, b, sums);
  }
  write_fragment(warp, instruction.writes, layouts[3], sums);
  warp.machine.notify<&Observer::on_product>(warp, instruction, shape, layouts, form.a_registers);
  warp.count(instruction, &Counters::tensor_instructions);
  warp.count(instruction, &Counters::tensor_flops, std::uint64_t{instruction.flops} * warp_size);
}

}  // namespace

void decode_matrix_product(Decoder& decoder) {
  Instruction& out = decoder.out;
  take_whole_warp(decoder);
  // How A and B lay in memory makes no difference to their fragments.
  decoder.ignore({"row", "col"});
  const std::uint32_t number = take_shape(decoder);
  const Shape shape = shape_of(number);
  out.type = decoder.take_type();
  out.saturate = out.type.is_integer() && decoder.take("satfinite");
  // Where A and B are f16, wmma names only the types of D and C.
  const std::string& text = decoder.source().opcode;
  const bool names_inputs = decoder.opcode() == "mma" || out.type.is_integer() ||
                            text.find(".bf16") != std::string::npos ||
                            text.find(".tf32") != std::string::npos;
  out.source_type = names_inputs ? decoder.take_type() : ptx::f16;
  const ptx::Type b_type = names_inputs ? decoder.take_type() : ptx::f16;
  const ptx::Type c_type = decoder.take_type();
  decoder.require(out.type.bytes() <= 4 && shape.k * out.source_type.bits >= 128);

  const auto registers = [&](Role role, ptx::Type type) {
    return layout_of(shape, role, type).registers();
  };
  const std::size_t a_registers = read_registers(decoder, 1);
  decoder.require(a_registers >= registers(Role::a, out.source_type) &&
                  read_registers(decoder, 2) >= registers(Role::b, out.source_type) &&
                  read_registers(decoder, 3) == registers(Role::accumulator, c_type) &&
                  write_registers(decoder, 0) == registers(Role::accumulator, out.type));
  out.variant = std::bit_cast<std::uint32_t>(ProductForm{static_cast<std::uint8_t>(number),
                                                         static_cast<std::uint8_t>(a_registers),
                                                         c_type.bits, b_type.is_signed()});
  out.flops = static_cast<std::uint16_t>(2 * shape.m * shape.n * shape.k / warp_size);
  out.handler = multiply_tiles;
}

}  // namespace labrun::sim
