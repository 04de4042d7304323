// A texture or a surface object. It lies in an allocation of its own, whose address is its handle.
#pragma once

#include <array>
#include <cstdint>

#include "model/plan.h"

namespace labrun::sim {

struct TextureObject {
  static constexpr std::uint64_t texture_mark = 0x6572'7574'7865'7421;
  static constexpr std::uint64_t surface_mark = 0x6563'6166'7275'7321;

  // In the order of cudaChannelFormatKind, and of cudaTextureAddressMode.
  enum class Channel : std::uint8_t { signed_integer, unsigned_integer, floating };
  enum class Edge : std::uint8_t { wrap, clamp, mirror, border };

  std::uint64_t mark = texture_mark;
  Address first = 0;
  std::uint64_t pitch = 0;
  std::array<std::uint32_t, 3> size{1, 1, 1};  // In texels. Layers and faces count as the depth.
  std::array<std::uint32_t, 4> border{};       // The bits of each channel.
  std::uint32_t channels = 1;
  std::uint32_t channel_bytes = 4;
  Channel channel = Channel::floating;
  std::array<Edge, 3> edges{};
  bool is_linear_memory = false;  // It takes whole indices, and gives 0 for one outside.
  bool filters = false;
  bool scales_coordinates = false;  // They go from 0 to 1.
  bool scales_values = false;       // Integers are read as floats from 0, or from -1, to 1.

  std::uint32_t texel_bytes() const { return channels * channel_bytes; }
  bool gives_floats() const { return channel == Channel::floating || scales_values; }
  Address row_at(std::uint32_t y, std::uint32_t z) const {
    return first + (std::uint64_t{z} * size[1] + y) * pitch;
  }
};

}  // namespace labrun::sim
