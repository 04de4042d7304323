// Finds a kernel that is called like a function, and a function that is launched like a kernel.
// nvcc rejects both, but NVRTC lets them through when it compiles host code as device code.
#pragma once

#include <optional>

#include "compile/code_graph.h"
#include "compile/outlined_file.h"

namespace labrun {

std::optional<Finding> kernel_called_without_launch(const StudentFile& file);

std::optional<Finding> launch_of_plain_function(const Outlines& outlines, const CodeGraph& graph);

}  // namespace labrun
