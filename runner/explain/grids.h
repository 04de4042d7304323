// Draws a buffer small enough for a terminal: with its values if they fit, and else as a map.
#pragma once

#include "explain/array.h"

namespace labrun::explain {

// One grid, or two if there is room for the right values too. The first one's title ends in
// " with " and the case, which is where a page finds it.
std::vector<FindingGrid> output_grids(const Output& output, const std::string& test_case);

// `marks` has one for each element of the input. `subject` is the element that they are about.
FindingGrid input_grid(const Array& input, const std::string& marks, const std::string& subject);

}  // namespace labrun::explain
