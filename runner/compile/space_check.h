// Holds a checked build to nvcc's rules on what runs where. NVRTC cannot, since it compiles host
// code as device code. So the marks that the preprocessor found are joined to the PTX's calls.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "compile/code_graph.h"
#include "compile/outlined_file.h"
#include "model/finding.h"

namespace labrun {

// Errors and advice for the code that runs on `side`, which is the host or the device.
std::vector<Finding> check_spaces(const CodeGraph& graph, const Outlines& outlines, Space side);

// `solve` is the mangled name, or empty if the file has none.
std::optional<Finding> solve_on_device(std::string_view solve, const CodeGraph& graph,
                                       const Outlines& outlines);

}  // namespace labrun
