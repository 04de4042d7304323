// The simulator's tensor maps, and the pieces in which a box of one moves.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "model/tensor_map.h"
#include "ptx/type.h"
#include "sim/machine/observer.h"

namespace labrun::sim {

// Empty if the driver would refuse the tensor.
std::optional<TensorMap> encode_tensor_map(const TiledTensor& tensor);
// Empty if the bytes are no tensor map.
std::optional<TiledTensor> decode_tensor_map(std::span<const std::byte> bytes);

ptx::Type element_type_of(const TiledTensor& tensor);

inline constexpr std::uint32_t bulk_granule = 16;

// One granule of a copy. Of a box, only its first `bytes` lie inside the tensor.
struct Granule {
  std::uint64_t outer = 0;  // From the start of the tensor, or of a plain copy's other side.
  std::uint32_t inner = 0;  // From the start of the tile.
  std::uint32_t bytes = bulk_granule;
};

struct Box {
  TileForm form;
  std::uint32_t span_bytes = 0;  // From the tile's start to its end.
  std::vector<Granule> granules;
};

// `corner` has a coordinate for each dimension, and `tile` is the address in shared memory.
Box box_at(const TiledTensor& tensor, std::span<const std::int32_t> corner, std::uint32_t tile);

}  // namespace labrun::sim
