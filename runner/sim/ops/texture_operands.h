// What the instructions for textures and for surfaces share. Their reads begin with the object's
// handle and its coordinates, of which the layer, if there is one, comes first.
#pragma once

#include <optional>

#include "sim/code/decoder.h"
#include "sim/machine/warp.h"
#include "sim/ops/texture_object.h"

namespace labrun::sim {

struct Geometry {
  unsigned axes = 1;
  bool is_layered = false;
  bool is_cube = false;

  std::size_t first_axis() const { return is_layered ? 2 : 1; }  // Among the reads.
  std::size_t end() const { return first_axis() + axes; }
};

// Takes .2d or its kin, and reads the operand [handle, {coordinates}]. It sets the low byte of the
// instruction's `variant`, and leaves the rest to the caller.
void read_texture_operand(Decoder& decoder, std::size_t index, ptx::Type coordinate);
Geometry geometry_of(const Instruction& instruction);

// Takes the lanes that have the same handle as the first out of `rest`. If that is no live object
// with this mark, the launch is stopped.
struct TextureUsers {
  LaneMask lanes = 0;
  std::optional<TextureObject> object;
};
TextureUsers take_users(Warp& warp, const Instruction& instruction, LaneMask& rest,
                        std::uint64_t mark);

// The lanes in which an unwritten value is among the coordinates.
Mark coordinate_marks(Warp& warp, const Instruction& instruction, LaneMask lanes);

}  // namespace labrun::sim
