// mma and wmma.mma: D = A * B + C on the tensor cores, rounded as an H100 rounds it.
#include <algorithm>

#include "sim/ops/float_format.h"
#include "sim/ops/fragment.h"
#include "sim/ops/lanewise.h"
#include "sim/ops/tensor_sum.h"

namespace labrun::sim {
namespace {

// In `variant`. The instruction's `type` is that of D, and its `source_type` that of A.
struct ProductForm {
  std::uint8_t shape;
  std::uint8_t a_registers;  // With any that only repeat others.
  std::uint8_t c_bits;
  ptx::Type::Kind b_kind;
};

// An H100 has no mma of 8-bit floats. It widens them to halves, multiplies the first two of each
// four and then the other two, and adds C last.
void add_fp8_products(const TensorSum& whole, const Tile& a, const Tile& b, Tile& sums) {
  const auto [m, n, depth] = whole.shape;
  const auto place_of_k = [&](unsigned k) {
    return k % 4 / 2 * (whole.shape.k / 2) + k / 4 * 2 + k % 2;
  };
  std::vector<std::uint32_t> wide_a(std::size_t{m} * depth);
  std::vector<std::uint32_t> wide_b(std::size_t{depth} * n);
  const auto widened = [](ptx::Type type, std::uint32_t bits) {
    return static_cast<std::uint32_t>(encode_float(ptx::f16, decode_float(type, bits)));
  };
  for (unsigned index = 0; index < m * depth; ++index) {
    wide_a[index / depth * depth + place_of_k(index % depth)] =
        widened(whole.a_type, a.bits[index]);
  }
  for (unsigned index = 0; index < depth * n; ++index) {
    wide_b[place_of_k(index / n) * n + index % n] = widened(whole.b_type, b.bits[index]);
  }
  std::vector<std::uint32_t> products(std::size_t{m} * n);
  TensorSum{whole.shape, ptx::f16, ptx::f16, whole.d_type, whole.d_type, depth / 2}.add_products(
      wide_a, wide_b, products);
  for (unsigned index = 0; index < m * n; ++index) {
    sums.bits[index] = static_cast<std::uint32_t>(encode_float(
        whole.d_type, sticky_sum(decode_float(whole.d_type, products[index]),
                                 decode_float(whole.c_type, sums.bits[index]), Rounding::nearest)));
  }
}

void add_products(const Instruction& instruction, ProductForm form, const Tile& a, const Tile& b,
                  Tile& sums) {
  const Shape shape = shape_of(form.shape);
  const TensorSum sum{
      .shape = shape,
      .a_type = instruction.source_type,
      .b_type = {form.b_kind, instruction.source_type.bits},
      .c_type = {ptx::Type::Kind::ieee, form.c_bits},
      .d_type = instruction.type,
      .depth = shape.n == 16 && shape.k == 8 ? 4 : shape.k,  // wmma takes tf32 in two steps.
      .saturates = instruction.saturate};
  if (sum.a_type.is_fp8()) {
    add_fp8_products(sum, a, b, sums);
  } else {
    const auto first = [](auto& tile, unsigned rows, unsigned columns) {
      return std::span(tile.bits).first(std::size_t{rows} * columns);
    };
    sum.add_products(first(a, shape.m, shape.k), first(b, shape.k, shape.n),
                     first(sums, shape.m, shape.n));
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
  add_products(instruction, form, a, b, sums);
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
  if (decoder.source().opcode.find(".f64") != std::string::npos) {
    decode_double_product(decoder);
    return;
  }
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
  const std::size_t a_registers = decoder.read_members(1, ptx::b32);
  decoder.require(a_registers >= registers(Role::a, out.source_type) &&
                  decoder.read_members(2, ptx::b32) >= registers(Role::b, out.source_type) &&
                  decoder.read_members(3, ptx::b32) == registers(Role::accumulator, c_type) &&
                  decoder.write_members(0, ptx::b32) == registers(Role::accumulator, out.type));
  out.variant = std::bit_cast<std::uint32_t>(ProductForm{static_cast<std::uint8_t>(number),
                                                         static_cast<std::uint8_t>(a_registers),
                                                         c_type.bits, b_type.kind});
  out.flops = static_cast<std::uint16_t>(2 * shape.m * shape.n * shape.k / warp_size);
  out.handler = multiply_tiles;
}

}  // namespace labrun::sim
