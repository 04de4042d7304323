// tex and tld4, by "Texture Fetching" in the CUDA programming guide. Each texel that has a part in
// the result is loaded by a request of its own.
#include <algorithm>
#include <cmath>

#include "sim/ops/float_format.h"
#include "sim/ops/opcodes.h"
#include "sim/ops/request.h"
#include "sim/ops/texture_operands.h"

namespace labrun::sim {
namespace {

using Edge = TextureObject::Edge;
using Texel = std::array<std::uint32_t, 4>;

// Above its geometry, the `variant` of a tld4 has one more than the channel that it gathers.
constexpr unsigned gather_shift = 8;
// The hardware keeps 8 bits of the place between two texels.
constexpr std::int64_t weight_steps = 256;
constexpr std::int64_t at_border = -1;

// The two texels along one axis that a coordinate lies between, and the share of the second.
struct Neighbours {
  std::array<std::int64_t, 2> index{};
  std::int64_t share = 0;
};
using Spot = std::array<Neighbours, 3>;

std::int64_t within_edges(std::int64_t index, std::int64_t size, Edge edge) {
  if (index >= 0 && index < size) {
    return index;
  }
  if (edge == Edge::clamp || edge == Edge::border) {
    return edge == Edge::border ? at_border : index < 0 ? 0 : size - 1;
  }
  const std::int64_t period = edge == Edge::wrap ? size : 2 * size;
  const std::int64_t place = (index % period + period) % period;
  return place < size ? place : period - 1 - place;
}

Neighbours neighbours_at(const TextureObject& texture, unsigned axis, double coordinate,
                         bool blends) {
  constexpr double far = 0x1p50;
  const std::int64_t size = texture.size[axis];
  const double scaled = texture.scales_coordinates ? coordinate * double(size) : coordinate;
  const double place = std::isnan(scaled) ? 0 : std::clamp(scaled, -far, far);
  const auto steps = static_cast<std::int64_t>(
      blends ? std::floor((place - 0.5) * weight_steps + 0.5) : std::floor(place) * weight_steps);
  const std::int64_t share = steps & (weight_steps - 1);
  const std::int64_t below = (steps - share) / weight_steps;
  return {{within_edges(below, size, texture.edges[axis]),
           within_edges(below + 1, size, texture.edges[axis])},
          share};
}

// A direction becomes two coordinates from 0 to 1 on a face, whose number is returned.
std::int64_t project_on_cube(std::array<double, 3>& place) {
  const auto [x, y, z] = place;
  const double most = std::max({std::abs(x), std::abs(y), std::abs(z)});
  const unsigned axis = std::abs(z) == most ? 2 : std::abs(y) == most ? 1 : 0;
  const double sign = place[axis] < 0 ? -1 : 1;
  const double across = axis == 0 ? -sign * z : axis == 1 ? x : sign * x;
  const double down = axis == 1 ? sign * z : -y;
  place = {(across / most + 1) / 2, (down / most + 1) / 2, 0};
  return 2 * axis + (sign < 0 ? 1 : 0);
}

Spot spot_of(const Warp& warp, const Instruction& instruction, TextureObject texture, unsigned lane,
             bool blends) {
  constexpr std::int64_t faces = 6;
  const Geometry geometry = geometry_of(instruction);
  const bool takes_indices = !instruction.source_type.is_float();
  std::array<double, 3> place{};
  for (unsigned axis = 0; axis < geometry.axes; ++axis) {
    const Row* const row = &warp.rows[instruction.reads[geometry.first_axis() + axis].row];
    place[axis] = takes_indices ? double(get<std::int32_t>(row, lane)) : get<float>(row, lane);
  }
  std::int64_t layer =
      geometry.is_layered ? get<std::int32_t>(&warp.rows[instruction.reads[1].row], lane) : 0;
  if (geometry.is_cube) {
    layer = std::clamp<std::int64_t>(layer, 0, (texture.size[2] - 1) / faces) * faces +
            project_on_cube(place);
  }
  texture.scales_coordinates = geometry.is_cube || (texture.scales_coordinates && !takes_indices);
  Spot spot;
  spot[2].index[0] = within_edges(layer, texture.size[2], Edge::clamp);
  for (unsigned axis = 0; axis < (geometry.is_cube ? 2 : geometry.axes); ++axis) {
    spot[axis] = neighbours_at(texture, axis, place[axis], blends);
  }
  return spot;
}

// The bits of a channel as the instruction gives them.
std::uint32_t widened_channel(const TextureObject& texture, std::uint32_t bits) {
  const unsigned width = 8 * texture.channel_bytes;
  if (texture.channel == TextureObject::Channel::floating) {
    return width == 32 ? bits : std::bit_cast<std::uint32_t>(float(decode_float(ptx::f16, bits)));
  }
  const bool is_signed = texture.channel == TextureObject::Channel::signed_integer;
  const std::int64_t value =
      std::int64_t{bits} - (is_signed ? std::int64_t{bits >> (width - 1)} << width : 0);
  if (!texture.scales_values) {
    return static_cast<std::uint32_t>(value);
  }
  const auto largest = static_cast<float>(low_bits(is_signed ? width - 1 : width));
  return std::bit_cast<std::uint32_t>(std::max(static_cast<float>(value) / largest, -1.0F));
}

// One texel for each lane.
struct Texels {
  std::array<Texel, warp_size> values{};
  std::array<BitMark, 4> marks{};
};

// Each bit of `corner` chooses a neighbour along its axis.
Texels load_corner(Warp& warp, const Instruction& instruction, const TextureObject& texture,
                   const std::array<Spot, warp_size>& spots, unsigned corner, LaneMask lanes) {
  Texels texels;
  Request request{.bytes = texture.texel_bytes()};
  for (const unsigned lane : Lanes{lanes}) {
    const std::int64_t x = spots[lane][0].index[corner & 1];
    const std::int64_t y = spots[lane][1].index[corner >> 1 & 1];
    const std::int64_t z = spots[lane][2].index[corner >> 2];
    texels.values[lane] = texture.border;
    if (x != at_border && y != at_border && z != at_border) {
      request.lanes |= lane_bit[lane];
      put(request.addresses.data(), lane,
          texture.row_at(static_cast<std::uint32_t>(y), static_cast<std::uint32_t>(z)) +
              static_cast<Address>(x) * request.bytes);
    }
  }
  load_request(warp, instruction, request);
  const std::uint32_t mask = lowest_lanes(8 * texture.channel_bytes);
  const std::uint32_t one = texture.gives_floats() ? std::bit_cast<std::uint32_t>(1.0F) : 1;
  for (const unsigned lane : Lanes{request.lanes}) {
    texels.values[lane] = {0, 0, 0, one};
    for (unsigned channel = 0; channel < texture.channels; ++channel) {
      const unsigned word = channel * texture.channel_bytes / 4;
      const unsigned shift = channel * texture.channel_bytes % 4 * 8;
      texels.values[lane][channel] =
          widened_channel(texture, request.words[word][lane] >> shift & mask);
      if ((request.marks[word].unwritten_bits(lane) >> shift & mask) != 0) {
        texels.marks[channel].add(lane, ~0U, request.marks[word].origin);
      }
    }
  }
  return texels;
}

Texels blend(Warp& warp, const Instruction& instruction, const TextureObject& texture,
             const std::array<Spot, warp_size>& spots, LaneMask lanes) {
  Texels result;
  std::array<std::array<double, 4>, warp_size> sums{};
  for (unsigned corner = 0; corner < 1U << geometry_of(instruction).axes; ++corner) {
    std::array<double, warp_size> weights{};
    LaneMask needed = 0;
    for (const unsigned lane : Lanes{lanes}) {
      weights[lane] = 1;
      for (unsigned axis = 0; axis < 3; ++axis) {
        const double share = double(spots[lane][axis].share) / weight_steps;
        weights[lane] *= (corner >> axis & 1) != 0 ? share : 1 - share;
      }
      needed |= weights[lane] != 0 ? lane_bit[lane] : 0;
    }
    const Texels texels = load_corner(warp, instruction, texture, spots, corner, needed);
    for (const unsigned lane : Lanes{needed}) {
      for (unsigned channel = 0; channel < 4; ++channel) {
        sums[lane][channel] += weights[lane] * std::bit_cast<float>(texels.values[lane][channel]);
        result.values[lane][channel] = std::bit_cast<std::uint32_t>(float(sums[lane][channel]));
        result.marks[channel].add(lane, texels.marks[channel].unwritten_bits(lane),
                                  texels.marks[channel].origin);
      }
    }
  }
  return result;
}

Texels gather_channel(Warp& warp, const Instruction& instruction, const TextureObject& texture,
                      const std::array<Spot, warp_size>& spots, LaneMask lanes) {
  constexpr std::array corners{2U, 3U, 1U, 0U};
  const unsigned channel = (instruction.variant >> gather_shift) - 1;
  Texels result;
  for (unsigned index = 0; index < corners.size(); ++index) {
    const Texels texels = load_corner(warp, instruction, texture, spots, corners[index], lanes);
    result.marks[index] = texels.marks[channel];
    for (const unsigned lane : Lanes{lanes}) {
      result.values[lane][index] = texels.values[lane][channel];
    }
  }
  return result;
}

// A GPU reports neither of these, and gives values that make no sense.
void check_fit(Warp& warp, const Instruction& instruction, const TextureObject& texture,
               unsigned lane) {
  const char* mistake = nullptr;
  if (texture.is_linear_memory == instruction.source_type.is_float()) {
    mistake = texture.is_linear_memory
                  ? "reads a texture of linear memory by coordinates. Only tex1Dfetch can read it."
                  : "uses tex1Dfetch, which is only for linear memory. Use tex1D or tex2D here.";
  } else if (texture.gives_floats() != instruction.type.is_float()) {
    mistake = texture.gives_floats()
                  ? "reads integers from a texture that gives floats, and so gets their bits. "
                    "Check the type between < and >, the channel format and the readMode."
                  : "reads floats from a texture that gives integers, and so gets their bits. "
                    "Check the type between < and >, the channel format and the readMode.";
  }
  if (mistake != nullptr && warp.machine.is_new(FindingKind::warning, warp.site(instruction))) {
    warp.fail(FindingKind::warning, instruction, lane, mistake);
  }
}

void fetch_texels(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const bool gathers = instruction.variant >> gather_shift != 0;
  for (LaneMask rest = lanes; rest != 0;) {
    const auto [users, texture] = take_users(warp, instruction, rest, TextureObject::texture_mark);
    if (!texture) {
      return;
    }
    check_fit(warp, instruction, *texture, first_lane(users));
    const bool blends = texture->filters && instruction.source_type.is_float();
    std::array<Spot, warp_size> spots;
    for (const unsigned lane : Lanes{users}) {
      spots[lane] = spot_of(warp, instruction, *texture, lane, blends || gathers);
    }
    const Mark unsure = coordinate_marks(warp, instruction, users);
    warp.machine.unwritten.doubt_use(unsure, warp.site(instruction), "is used as a coordinate");
    Texels texels = gathers  ? gather_channel(warp, instruction, *texture, spots, users)
                    : blends ? blend(warp, instruction, *texture, spots, users)
                             : load_corner(warp, instruction, *texture, spots, 0, users);
    for (unsigned channel = 0; channel < 4; ++channel) {
      const RowIndex row = instruction.writes[channel].row;
      for (const unsigned lane : Lanes{users}) {
        warp.rows[row][lane] = texels.values[lane][channel];
        texels.marks[channel].add(lane, has_lane(unsure.lanes, lane) ? ~0U : 0, unsure.origin);
      }
      warp.marks.set_bits(row, users, texels.marks[channel]);
    }
  }
}

// With no mipmaps, a level of detail or a gradient changes nothing.
void decode_fetch(Decoder& decoder) {
  Instruction& out = decoder.out;
  const std::uint32_t gathered =
      decoder.opcode() == "tld4" ? decoder.take_one({"r", "g", "b", "a"}) + 1 : 0;
  const std::uint32_t detail = decoder.take_any({"base", "level", "grad"}).value_or(0);
  decoder.require(decoder.take("v4") && decoder.operand_count() == 2 + detail);
  out.type = decoder.take_type();
  out.source_type = decoder.take_type();
  read_texture_operand(decoder, 1, out.source_type);
  decoder.write_members(0, out.type);
  decoder.require(out.writes.size() == 4 && out.type.bits == 32);
  out.variant |= gathered << gather_shift;
  out.read_only = true;
  out.handler = fetch_texels;
}

}  // namespace

std::span<const Opcode> texture_opcodes() {
  static constexpr Opcode opcodes[] = {{"tex", decode_fetch}, {"tld4", decode_fetch}};
  return opcodes;
}

}  // namespace labrun::sim
