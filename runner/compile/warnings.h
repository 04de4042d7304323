// Turns the compiler's warnings that point at a likely mistake into advice.
#pragma once

#include <string_view>
#include <vector>

#include "compile/outlined_file.h"
#include "model/finding.h"

namespace labrun {

// Also names a header that nvcc needs and labrun's prelude hides the lack of.
std::vector<Finding> advice_from(std::string_view log, const Outlines& outlines);

}  // namespace labrun
