#include "sim/ops/fragment.h"

#include <fmt/core.h>

#include "sim/ops/lanewise.h"
#include "sim/ops/memory.h"

namespace labrun::sim {
namespace {

// Calls visit(lane, index in the tile) for one element of every lane.
template <class Visit>
void for_each_lane(const Layout& layout, unsigned element, const Visit& visit) {
  const unsigned first = layout.index_of(0, element);
  const unsigned along = layout.index_of(1, element) - first;
  const unsigned across = layout.index_of(lanes_per_line, element) - first;
  for (unsigned lane = 0; lane < warp_size; ++lane) {
    visit(lane, first + lane / lanes_per_line * across + lane % lanes_per_line * along);
  }
}

}  // namespace

std::uint32_t take_shape(Decoder& decoder) {
  return decoder.take_one({"m16n8k4", "m16n8k8", "m16n8k16", "m16n8k32", "m8n8k16", "m16n16k8",
                           "m16n16k16", "m32n8k16", "m8n32k16"});
}

Shape shape_of(std::uint32_t number) {
  static constexpr Shape shapes[] = {{16, 8, 4},   {16, 8, 8},  {16, 8, 16},
                                     {16, 8, 32},  {8, 8, 16},  {16, 16, 8},
                                     {16, 16, 16}, {32, 8, 16}, {8, 32, 16}};
  return shapes[number];
}

Layout layout_of(Shape shape, Role role, ptx::Type type) {
  // The hardware multiplies 16 rows by 8 columns, so it takes a wide shape transposed.
  const bool transposed = shape.n > 2 * shape.m;
  const unsigned stacked = transposed || shape.m > patch_lines ? 2 : 1;
  const unsigned run = 32U / type.bits;
  if (role == Role::a) {
    return {shape.m, shape.k, type.bits, run, true, transposed ? 1 : stacked};
  }
  if (role == Role::b) {
    return {shape.k, shape.n, type.bits, run, false, transposed ? stacked : 1};
  }
  return {shape.m, shape.n, type.bits, 2, !transposed, stacked};
}

Tile read_fragment(const Warp& warp, std::span<const Slot> registers, const Layout& layout) {
  Tile tile;
  const unsigned parts = layout.elements_per_register();
  const auto mask = static_cast<std::uint32_t>(low_bits(layout.element_bits));
  for (unsigned element = 0; element < layout.elements_per_lane(); ++element) {
    const RowIndex row = registers[element / parts].row;
    const unsigned shift = element % parts * layout.element_bits;
    for_each_lane(layout, element, [&](unsigned lane, unsigned index) {
      tile.bits[index] = warp.rows[row][lane] >> shift & mask;
    });
    const Mark mark = warp.marks.of(row, all_lanes);
    for (const unsigned lane : Lanes{mark.lanes}) {
      if ((warp.marks.unwritten_bits(row, lane) >> shift & mask) != 0) {
        tile.mark(layout.index_of(lane, element), mark.origin);
      }
    }
  }
  return tile;
}

void write_fragment(Warp& warp, std::span<const Slot> registers, const Layout& layout,
                    const Tile& tile) {
  const unsigned parts = layout.elements_per_register();
  for (unsigned number = 0; number < registers.size(); ++number) {
    Row words{};
    BitMark mark;
    for (unsigned part = 0; part < parts; ++part) {
      for_each_lane(
          layout, number % layout.registers() * parts + part, [&](unsigned lane, unsigned index) {
            words[lane] |= tile.bits[index] << (part * layout.element_bits);
            if (tile.origins[index] != is_written) {
              mark.add(lane, lowest_lanes(layout.element_bits) << (part * layout.element_bits),
                       tile.origins[index]);
            }
          });
    }
    warp.rows[registers[number].row] = words;
    warp.marks.set_bits(registers[number].row, all_lanes, mark);
  }
}

void take_whole_warp(Decoder& decoder) {
  decoder.require(decoder.take("sync") && decoder.take("aligned"));
  decoder.run_first(meeting_of_warp(decoder));
  decoder.out.spread = Spread::handler;
}

bool is_whole_warp(Warp& warp, const Instruction& instruction, LaneMask lanes) {
  if (lanes == all_lanes) {
    return true;
  }
  if (warp.machine.is_new(FindingKind::barrier_divergence, warp.site(instruction))) {
    const unsigned absent = first_lane(~lanes);
    warp.fail(FindingKind::barrier_divergence, instruction, first_lane(lanes),
              fmt::format("gets here without lane {} of its warp, which {}. A fragment is spread "
                          "over all 32 lanes, so they must load, multiply and store it together: "
                          "{}.",
                          absent,
                          !has_lane(warp.existing, absent) ? "does not exist in this block"
                          : !has_lane(warp.live, absent)   ? "has already returned"
                                                           : "has taken another path",
                          warp.existing != all_lanes
                              ? "make the block's size a multiple of 32"
                              : "let every condition around this line depend on the warp's index, "
                                "not the thread's"));
  }
  spoil_results(warp, instruction, lanes);
  return false;
}

}  // namespace labrun::sim
