#include "sim/ops/tensor_box.h"

#include <algorithm>

#include "support/error.h"

namespace labrun::sim {
namespace {

constexpr std::size_t ranks = TiledTensor::max_rank;

struct PackedMap {
  static constexpr std::uint64_t expected_mark = 0x6d72'6f73'6e65'7421;

  std::uint64_t mark = expected_mark;
  Address address = 0;
  std::array<std::uint64_t, ranks - 1> strides{};
  std::array<std::uint32_t, ranks> last_index{};
  std::array<std::uint32_t, ranks> box{};
  std::array<std::uint32_t, ranks> element_strides{};
  std::uint32_t type = 0;
  std::uint32_t rank = 0;
  std::uint32_t swizzle = 0;
  std::uint32_t fill = 0;
  std::uint32_t unused = 0;
};
static_assert(sizeof(PackedMap) == sizeof(TensorMap));

}  // namespace

ptx::Type element_type_of(const TiledTensor& tensor) {
  // In the order of CUtensorMapDataType.
  static constexpr std::array names{"u8",  "u16", "u32",  "s32", "u64",  "s64", "f16",
                                    "f32", "f64", "bf16", "f32", "tf32", "tf32"};
  return *ptx::type_named(names.at(tensor.type));
}

std::optional<TensorMap> encode_tensor_map(const TiledTensor& tensor) {
  constexpr std::uint32_t widest_swizzle = 3;
  constexpr std::uint64_t most_tile_bytes = 228 << 10;
  if (tensor.interleave != 0) {
    throw Unsupported("The simulator has no interleaved tensor maps.");
  }
  PackedMap map{.address = tensor.address,
                .box = tensor.box,
                .element_strides = tensor.element_strides,
                .type = tensor.type,
                .rank = tensor.rank,
                .swizzle = tensor.swizzle,
                .fill = tensor.fill};
  std::copy_n(tensor.strides.begin(), map.strides.size(), map.strides.begin());
  bool is_valid = tensor.swizzle <= widest_swizzle &&
                  tensor.fill <= (element_type_of(tensor).is_float() ? 1U : 0U);
  std::uint64_t bytes = element_type_of(tensor).bytes();
  for (std::size_t axis = 0; axis < tensor.rank; ++axis) {
    map.last_index[axis] = static_cast<std::uint32_t>(tensor.shape[axis] - 1);
    is_valid = is_valid && tensor.element_strides[axis] - 1 < 8 && tensor.shape[axis] - 1 <= ~0U;
    bytes *= is_valid ? (tensor.box[axis] - 1) / tensor.element_strides[axis] + 1 : 1;
  }
  return is_valid && bytes <= most_tile_bytes ? std::optional(std::bit_cast<TensorMap>(map))
                                              : std::nullopt;
}

std::optional<TiledTensor> decode_tensor_map(std::span<const std::byte> bytes) {
  TensorMap whole{};
  std::copy_n(bytes.begin(), std::min(bytes.size(), whole.size()), whole.begin());
  const auto map = std::bit_cast<PackedMap>(whole);
  if (map.mark != PackedMap::expected_mark || map.rank - 1 >= ranks || map.type > 12) {
    return std::nullopt;
  }
  TiledTensor tensor{.type = map.type,
                     .rank = map.rank,
                     .address = map.address,
                     .box = map.box,
                     .element_strides = map.element_strides,
                     .swizzle = map.swizzle,
                     .fill = map.fill};
  std::ranges::copy(map.strides, tensor.strides.begin());
  std::ranges::transform(map.last_index, tensor.shape.begin(),
                         [](std::uint64_t last) { return last + 1; });
  const bool has_box = std::ranges::all_of(std::span(map.box).first(map.rank),
                                           [](std::uint32_t side) { return side - 1 < 256; });
  return has_box && encode_tensor_map(tensor) ? std::optional(tensor) : std::nullopt;
}

// Rows follow each other in the tile, each padded to the width of the swizzle.
Box box_at(const TiledTensor& tensor, std::span<const std::int32_t> corner, std::uint32_t tile) {
  const std::uint32_t element_bytes = element_type_of(tensor).bytes();
  const auto steps = [&](std::size_t axis) {
    return (tensor.box[axis] - 1) / tensor.element_strides[axis] + 1;
  };
  Box box{.form = {.address = tile,
                   .swizzle_bytes = tensor.swizzle == 0 ? 0 : bulk_granule << tensor.swizzle,
                   .element_bytes = element_bytes,
                   .rows = 1,
                   .row_bytes = tensor.box[0] * element_bytes}};
  for (std::size_t axis = 1; axis < tensor.rank; ++axis) {
    box.form.rows *= steps(axis);
  }
  const std::uint32_t pitch = std::max(box.form.row_bytes, box.form.swizzle_bytes);
  const auto length = static_cast<std::int64_t>(tensor.shape[0] * element_bytes);
  box.granules.reserve(box.form.rows * box.form.row_bytes / bulk_granule);
  for (std::uint32_t row = 0; row < box.form.rows; ++row) {
    std::uint64_t start = 0;
    bool is_inside = true;
    for (std::uint32_t axis = 1, rest = row; axis < tensor.rank; rest /= steps(axis++)) {
      const auto index = static_cast<std::uint64_t>(
          std::int64_t{corner[axis]} + rest % steps(axis) * tensor.element_strides[axis]);
      is_inside = is_inside && index < tensor.shape[axis];
      start += index * tensor.strides[axis - 1];
    }
    for (std::uint32_t place = 0; place < box.form.row_bytes; place += bulk_granule) {
      const std::int64_t along = std::int64_t{corner[0]} * element_bytes + place;
      const std::int64_t bytes =
          is_inside && along >= 0 ? std::clamp<std::int64_t>(length - along, 0, bulk_granule) : 0;
      const std::uint32_t inner =
          swizzled(tile + row * pitch + place, box.form.swizzle_bytes) - tile;
      box.granules.push_back(
          {start + static_cast<std::uint64_t>(along), inner, static_cast<std::uint32_t>(bytes)});
      box.span_bytes = std::max(box.span_bytes, inner + bulk_granule);
    }
  }
  return box;
}

}  // namespace labrun::sim
