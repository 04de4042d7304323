// The CUDA toolkit's programs that labrun can use where they are installed: nvcc, ncu, nvdisasm.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "support/temporary_folder.h"

namespace labrun {

// On the PATH, or else in $CUDA_HOME/bin, or else beside the toolkit that labrun runs with. An nvcc
// that lacks parts of its toolkit is passed over.
std::optional<std::filesystem::path> find_tool(const std::string& name);

}  // namespace labrun
