// One memory request of an instruction that makes several, or whose data bypasses the registers.
// It is checked and counted as a plain load or store is.
#pragma once

#include "sim/machine/access_groups.h"

namespace labrun::sim {

struct Request {
  static constexpr std::uint32_t max_bytes = 16;

  std::array<Row, 2> addresses{};  // Generic ones, as a 64-bit register holds them.
  LaneMask lanes = 0;
  std::uint32_t bytes = 0;  // For each lane.
  std::array<Row, max_bytes / 4> words{};
  std::array<BitMark, max_bytes / 4> marks{};
};

// Fills in the words and marks of the request's lanes, and leaves those of the others.
void load_request(Warp& warp, const Instruction& instruction, Request& request);

void store_request(Warp& warp, const Instruction& instruction, const Request& request,
                   Intent intent = Intent::store);

}  // namespace labrun::sim
