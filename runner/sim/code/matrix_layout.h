// How a small matrix is spread over the registers of a warp's 32 lanes, as a fragment.
#pragma once

#include "sim/code/lanes.h"

namespace labrun::sim {

inline constexpr unsigned patch_lines = 8;
inline constexpr unsigned lanes_per_line = 4;

// A fragment is made of patches of 8 lines. Lanes 4n to 4n + 3 share line n of a patch, and each
// holds `run` neighbouring elements of it.
struct Layout {
  unsigned rows = 0;
  unsigned columns = 0;
  unsigned element_bits = 0;
  unsigned run = 0;
  bool lines_are_rows = true;
  unsigned stacked = 1;  // Patches that lie across the lines before the next one along them.

  unsigned elements_per_lane() const { return rows * columns / warp_size; }
  unsigned elements_per_register() const { return 32 / element_bits; }
  unsigned registers() const { return elements_per_lane() / elements_per_register(); }

  // Where in the Tile a lane's element lies.
  unsigned index_of(unsigned lane, unsigned element) const {
    const unsigned patch = element / run;
    const unsigned patches_along = (lines_are_rows ? columns : rows) / (lanes_per_line * run);
    const unsigned across = patch % stacked + patch / (stacked * patches_along) * stacked;
    const unsigned along = patch / stacked % patches_along;
    const unsigned line = across * patch_lines + lane / lanes_per_line;
    const unsigned place = (along * lanes_per_line + lane % lanes_per_line) * run + element % run;
    return lines_are_rows ? line * columns + place : place * columns + line;
  }
};

// D = A * B + C, where A is m by k and B is k by n.
struct Shape {
  unsigned m = 0;
  unsigned n = 0;
  unsigned k = 0;
};

}  // namespace labrun::sim
