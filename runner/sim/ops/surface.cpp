// suld and sust: loads and stores of the bytes of a CUDA array, by column, row and layer.
#include <fmt/core.h>

#include <algorithm>

#include "sim/ops/opcodes.h"
#include "sim/ops/request.h"
#include "sim/ops/texture_operands.h"

namespace labrun::sim {
namespace {

// Above its geometry, an instruction's `variant` says what happens outside the surface.
enum class Outside : std::uint8_t { trap, clamp, zero };
constexpr unsigned outside_shift = 8;

// Gives the request an address for each lane that reaches the surface.
void aim_at_surface(Warp& warp, const Instruction& instruction, const TextureObject& surface,
                    LaneMask lanes, Request& request) {
  const Geometry geometry = geometry_of(instruction);
  const auto outside = static_cast<Outside>(instruction.variant >> outside_shift);
  const std::int64_t row_bytes = std::int64_t{surface.size[0]} * surface.texel_bytes();
  const std::array<std::int64_t, 3> last{row_bytes - request.bytes, surface.size[1] - 1,
                                         surface.size[2] - 1};
  for (const unsigned lane : Lanes{lanes}) {
    std::array<std::int64_t, 3> place{};
    bool is_inside = true;
    for (std::size_t read = 1; read < geometry.end(); ++read) {
      const std::size_t axis = read < geometry.first_axis() ? 2 : read - geometry.first_axis();
      place[axis] = get<std::int32_t>(&warp.rows[instruction.reads[read].row], lane);
      if (outside == Outside::clamp) {
        place[axis] = std::max<std::int64_t>(std::min(place[axis], last[axis]), 0);
      }
      is_inside = is_inside && place[axis] >= 0 && place[axis] <= last[axis];
    }
    const bool is_aligned = place[0] % request.bytes == 0;
    if (is_inside && is_aligned) {
      request.lanes |= lane_bit[lane];
      put(request.addresses.data(), lane,
          surface.row_at(static_cast<std::uint32_t>(place[1]),
                         static_cast<std::uint32_t>(place[2])) +
              static_cast<Address>(place[0]));
    } else if (!is_aligned || outside == Outside::trap) {
      const FindingKind kind = is_aligned ? FindingKind::out_of_bounds : FindingKind::misaligned;
      warp.machine.stop_for(kind);
      warp.fail(
          kind, instruction, lane,
          fmt::format("{} {} bytes at ({}, {}, {}) of a surface that is {} bytes wide, {} "
                      "high and {} deep. {}",
                      instruction.writes.empty() ? "writes" : "reads", request.bytes, place[0],
                      place[1], place[2], row_bytes, surface.size[1], surface.size[2],
                      is_aligned ? "Check that threads past its edges skip this access."
                                 : "There x counts bytes: multiply the column by the size "
                                   "of an element."));
      return;
    }
  }
}

// Calls visit(register's row, word of the request, shift) for each piece of up to 32 bits.
template <class Visit>
void for_each_piece(std::span<const Slot> slots, std::uint32_t element_bytes, const Visit& visit) {
  std::uint32_t offset = 0;
  for (const Slot& slot : slots) {
    for (RowIndex row = slot.row; row < slot.row + rows_for(element_bytes); ++row) {
      visit(row, offset / 4, offset % 4 * 8);
      offset += std::min(element_bytes, 4U);
    }
  }
}

void access_surface(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  const bool stores = instruction.writes.empty();
  const std::span<const Slot> slots =
      stores ? std::span(instruction.reads).subspan(geometry_of(instruction).end())
             : instruction.writes;
  const std::uint32_t element_bytes = instruction.type.bytes();
  const std::uint32_t mask = lowest_lanes(8 * element_bytes);
  for (LaneMask rest = lanes; rest != 0 && !warp.machine.stopped;) {
    const TextureUsers users = take_users(warp, instruction, rest, TextureObject::surface_mark);
    if (!users.object) {
      return;
    }
    const Mark unsure = coordinate_marks(warp, instruction, users.lanes);
    warp.machine.unwritten.report_use(unsure, warp.site(instruction), "is used as a coordinate");
    Request request{.bytes = static_cast<std::uint32_t>(slots.size()) * element_bytes};
    aim_at_surface(warp, instruction, *users.object, users.lanes & ~unsure.lanes, request);
    if (stores) {
      for_each_piece(slots, element_bytes, [&](RowIndex row, unsigned word, unsigned shift) {
        const BitMark mark = warp.marks.bits_of(row, request.lanes);
        for (const unsigned lane : Lanes{request.lanes}) {
          request.words[word][lane] |= (warp.rows[row][lane] & mask) << shift;
          request.marks[word].add(lane, (mark.unwritten_bits(lane) & mask) << shift, mark.origin);
        }
      });
      store_request(warp, instruction, request);
      continue;
    }
    load_request(warp, instruction, request);
    for_each_piece(slots, element_bytes, [&](RowIndex row, unsigned word, unsigned shift) {
      BitMark mark;
      for (const unsigned lane : Lanes{users.lanes}) {
        warp.rows[row][lane] = request.words[word][lane] >> shift & mask;
        mark.add(lane, request.marks[word].unwritten_bits(lane) >> shift & mask,
                 request.marks[word].origin);
      }
      warp.marks.set_bits(row, users.lanes, mark);
    });
  }
}

void decode_surface_access(Decoder& decoder) {
  Instruction& out = decoder.out;
  const bool stores = decoder.opcode() == "sust";
  decoder.require(decoder.take("b"));
  decoder.take_any({"ca", "cg", "cs", "cv", "wb", "wt"});
  const std::size_t elements = decoder.take("v2") ? 2 : decoder.take("v4") ? 4 : 1;
  out.type = decoder.take_type();
  read_texture_operand(decoder, stores ? 0 : 1, ptx::b32);
  const std::size_t values =
      stores ? decoder.read_members(1, out.type) : decoder.write_members(0, out.type);
  decoder.require(values == elements && elements * out.type.bytes() <= Request::max_bytes);
  out.variant |= decoder.take_one({"trap", "clamp", "zero"}) << outside_shift;
  out.handler = access_surface;
}

}  // namespace

std::span<const Opcode> surface_opcodes() {
  static constexpr Opcode opcodes[] = {{"suld", decode_surface_access},
                                       {"sust", decode_surface_access}};
  return opcodes;
}

}  // namespace labrun::sim
