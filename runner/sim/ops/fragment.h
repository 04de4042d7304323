// A small matrix as the tensor cores see it: whole, as a Tile, or spread over the registers of a
// warp's 32 lanes, as a fragment.
#pragma once

#include <span>

#include "sim/code/decoder.h"
#include "sim/machine/warp.h"

namespace labrun::sim {

// Row after row, with no gaps.
struct Tile {
  static constexpr unsigned max_elements = 512;

  std::array<std::uint32_t, max_elements> bits;
  std::array<Origin, max_elements> origins{};
  bool any_unwritten = false;

  void mark(unsigned index, Origin origin) {
    origins[index] = origin;
    any_unwritten = any_unwritten || origin != is_written;
  }
};

enum class Role : std::uint8_t { a, b, accumulator };

// Takes a modifier such as .m16n8k16, and returns a number for `shape_of`.
std::uint32_t take_shape(Decoder& decoder);
Shape shape_of(std::uint32_t number);

// As an H100 has it. PTX specifies that for mma, and leaves it open for wmma.
Layout layout_of(Shape shape, Role role, ptx::Type type);

Tile read_fragment(const Warp& warp, std::span<const Slot> registers, const Layout& layout);

// Registers beyond those that the layout needs repeat the first ones.
void write_fragment(Warp& warp, std::span<const Slot> registers, const Layout& layout,
                    const Tile& tile);

// Takes .sync.aligned, and has the warp's lanes meet before the instruction.
void take_whole_warp(Decoder& decoder);

// If lanes are missing, reports that and spoils the results.
bool is_whole_warp(Warp& warp, const Instruction& instruction, LaneMask lanes);

}  // namespace labrun::sim
