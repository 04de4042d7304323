// cuTensorMapEncodeTiled. The driver answers every mistake with "invalid argument", so the rules
// that cuda.h states are checked here, each with a message of its own.
#include <cuda.h>

#include <array>

#include "runtime/fault.h"
#include "runtime/host_memory.h"
#include "runtime/runtime_calls.h"

namespace labrun::runtime {
namespace {

constexpr std::uint64_t granule = 16;
constexpr std::uint32_t longest_box_side = 256;
// Bytes, in the order of CUtensorMapDataType. The packed types that follow are not Hopper's.
constexpr std::array<std::uint64_t, 13> element_sizes{1, 2, 4, 4, 8, 8, 2, 4, 8, 2, 4, 4, 4};

template <typename Number>
void load_first(Recorder& recorder, Address from, std::uint32_t count,
                std::array<Number, TiledTensor::max_rank>& numbers) {
  if (count > 0) {
    host_load(recorder, from, std::as_writable_bytes(std::span(numbers).first(count)));
  }
}

TiledTensor tensor_in(Recorder& recorder, const Arguments& arguments) {
  TiledTensor tensor{.type = arguments.as<std::uint32_t>(1),
                     .rank = arguments.as<std::uint32_t>(2),
                     .address = arguments[3],
                     .interleave = arguments.as<std::uint32_t>(8),
                     .swizzle = arguments.as<std::uint32_t>(9),
                     .l2_promotion = arguments.as<std::uint32_t>(10),
                     .fill = arguments.as<std::uint32_t>(11)};
  if (tensor.rank == 0 || tensor.rank > TiledTensor::max_rank) {
    fail(FindingKind::bad_launch, "A tensor map has 1 to {} dimensions, but this one has {}.",
         TiledTensor::max_rank, tensor.rank);
  }
  if (tensor.type >= element_sizes.size()) {
    throw Unsupported("labrun does not offer tensor maps of packed 4-bit or 6-bit elements.");
  }
  load_first(recorder, arguments[4], tensor.rank, tensor.shape);
  load_first(recorder, arguments[5], tensor.rank - 1, tensor.strides);
  load_first(recorder, arguments[6], tensor.rank, tensor.box);
  load_first(recorder, arguments[7], tensor.rank, tensor.element_strides);
  return tensor;
}

void check_box(const TiledTensor& tensor) {
  for (const std::uint32_t side : std::span(tensor.box).first(tensor.rank)) {
    if (side == 0 || side > longest_box_side) {
      fail(FindingKind::bad_launch,
           "A side of this tensor map's box is {} elements, but it must be 1 to {}. Copy a larger "
           "tile as several boxes.",
           side, longest_box_side);
    }
  }
  if (tensor.interleave != CU_TENSOR_MAP_INTERLEAVE_NONE) {
    return;
  }
  const std::uint64_t row_bytes = tensor.box[0] * element_sizes[tensor.type];
  if (row_bytes % granule != 0) {
    fail(FindingKind::bad_launch,
         "A row of this tensor map's box is {} bytes, but it must be a multiple of {}.", row_bytes,
         granule);
  }
  const std::uint64_t swizzled_bytes =
      granule << std::min<std::uint32_t>(tensor.swizzle, CU_TENSOR_MAP_SWIZZLE_128B);
  if (tensor.swizzle != CU_TENSOR_MAP_SWIZZLE_NONE && row_bytes > swizzled_bytes) {
    fail(FindingKind::bad_launch,
         "A row of this tensor map's box is {} bytes, but its swizzle covers only {}. The first "
         "side of a box is the one along which elements are neighbours.",
         row_bytes, swizzled_bytes);
  }
}

// TMA guards the tensor's edges as the map states them, so they must lie inside the allocation.
void check_extent(MemoryMap& memory, const TiledTensor& tensor) {
  if (tensor.address % granule != 0) {
    fail(FindingKind::misaligned, "A tensor map's tensor must start at a multiple of {} bytes.",
         granule);
  }
  // In floating point, which no absurd shape overflows.
  auto bytes = static_cast<double>(element_sizes[tensor.type]);
  for (std::uint32_t axis = 0; axis < tensor.rank; ++axis) {
    const std::uint64_t stride = axis == 0 ? element_sizes[tensor.type] : tensor.strides[axis - 1];
    if (tensor.shape[axis] == 0) {
      fail(FindingKind::bad_launch, "Dimension {} of this tensor map has no elements.", axis);
    }
    if (axis > 0 && stride % granule != 0) {
      fail(FindingKind::bad_launch,
           "This tensor map has a stride of {} bytes, but it must be a multiple of {}. Strides "
           "count bytes, and the first dimension has none.",
           stride, granule);
    }
    bytes += static_cast<double>(tensor.shape[axis] - 1) * static_cast<double>(stride);
  }
  if (tensor.interleave == CU_TENSOR_MAP_INTERLEAVE_NONE) {
    memory.holding(tensor.address, static_cast<std::size_t>(std::min(bytes, 1e18)),
                   "This tensor map covers");
  }
}

void encode_tiled(Runtime& runtime, const Arguments& arguments) {
  Recorder& recorder = runtime.recorder;
  const TiledTensor tensor = tensor_in(recorder, arguments);
  check_box(tensor);
  check_extent(recorder.memory, tensor);
  const std::optional<TensorMap> map = recorder.device.encode(tensor);
  if (!map) {
    fail(FindingKind::bad_launch,
         "The driver refuses this tensor map. Element strides are 1 to 8, only floating types can "
         "be filled with NaN, and an interleaved tensor has at least 3 dimensions.");
  }
  host_store_value(recorder, arguments[0], *map);
}

}  // namespace

std::vector<RuntimeCall> tensor_map_calls() {
  return {{"cuTensorMapEncodeTiled", encode_tiled}};
}

}  // namespace labrun::runtime
