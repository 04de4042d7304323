#include "sim/ops/texture_operands.h"

#include <fmt/core.h>

#include <cstring>

#include "sim/machine/access_groups.h"
#include "support/error.h"

namespace labrun::sim {

void read_texture_operand(Decoder& decoder, std::size_t index, ptx::Type coordinate) {
  Instruction& out = decoder.out;
  out.variant = decoder.take_one({"1d", "2d", "3d", "a1d", "a2d", "cube", "acube"});
  out.space = ptx::Space::global;
  out.spread = Spread::handler;
  const Geometry geometry = geometry_of(out);
  const ptx::Operand& operand = decoder.operand(index);
  decoder.require(operand.kind == ptx::Operand::Kind::address && operand.parts.size() == 1);
  const std::vector<ptx::Operand>& coordinates = operand.parts[0].parts;
  decoder.require(coordinates.size() + 1 >= geometry.end());
  out.reads.push_back(decoder.source_slot({.name = operand.name}, ptx::b64));
  for (std::size_t read = 1; read < geometry.end(); ++read) {
    out.reads.push_back(decoder.source_slot(coordinates[read - 1],
                                            read < geometry.first_axis() ? ptx::b32 : coordinate));
  }
}

Geometry geometry_of(const Instruction& instruction) {
  static constexpr std::array geometries{Geometry{1},
                                         Geometry{2},
                                         Geometry{3},
                                         Geometry{1, true},
                                         Geometry{2, true},
                                         Geometry{3, false, true},
                                         Geometry{3, true, true}};
  return geometries.at(instruction.variant & 0xff);
}

TextureUsers take_users(Warp& warp, const Instruction& instruction, LaneMask& rest,
                        std::uint64_t mark) {
  Machine& machine = warp.machine;
  if (!machine.conditions.whole_program) {
    throw Unsupported(
        "The simulator cannot run the instruction `{}`, which {} needs: only `labrun run` has "
        "textures and surfaces.",
        instruction.source->opcode, machine.line_text(warp.site(instruction)));
  }
  const unsigned first = first_lane(rest);
  const Address handle = read_lane(warp, instruction.reads[0], first);
  TextureUsers users;
  for (const unsigned lane : Lanes{rest}) {
    users.lanes |= read_lane(warp, instruction.reads[0], lane) == handle ? lane_bit[lane] : 0;
  }
  rest &= ~users.lanes;

  const Region* const region = machine.memory.allocation_at(handle);
  if (region != nullptr && region->data.size() == sizeof(TextureObject)) {
    std::memcpy(&users.object.emplace(), region->data.data(), sizeof(TextureObject));
    if (users.object->mark == mark) {
      return users;
    }
  }
  const bool is_texture = mark == TextureObject::texture_mark;
  machine.stop_for(FindingKind::out_of_bounds);
  warp.fail(FindingKind::out_of_bounds, instruction, first,
            region != nullptr && region->freed
                ? fmt::format("uses {} after it was destroyed. Destroy it only after the last "
                              "launch that uses it.",
                              region->object.name)
                : fmt::format("uses a {} object that does not exist. Pass the one that {} gave "
                              "you, and check that call's result.",
                              is_texture ? "texture" : "surface",
                              is_texture ? "cudaCreateTextureObject" : "cudaCreateSurfaceObject"));
  return {users.lanes, std::nullopt};
}

Mark coordinate_marks(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  Mark all;
  for (std::size_t read = 1; read < geometry_of(instruction).end(); ++read) {
    if (const Mark mark = warp.marks.of(instruction.reads[read], lanes); mark.lanes != 0) {
      all = {all.lanes | mark.lanes,
             warp.machine.unwritten.settle(mark.origin, warp.site(instruction))};
    }
  }
  return all;
}

}  // namespace labrun::sim
