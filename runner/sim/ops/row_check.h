// An index that leaves its row of a two-dimensional array, but stays inside the array.
#pragma once

#include "sim/code/decoder.h"

namespace labrun::sim {

// Has a check run before a load or a store, if its address, which is this operand, is made as in
// `array[row][column]`. Code that walks over several rows on purpose looks the same in PTX, so the
// source line must also name the array in just that form.
void add_row_check(Decoder& decoder, std::size_t operand);

// The operands are the row's address and the bytes into it, to which `offset` is added. `variant`
// is the bytes of a row.
void check_row(Warp& warp, const Instruction& instruction, LaneMask lanes);

}  // namespace labrun::sim
