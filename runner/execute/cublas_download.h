// Downloads cuBLAS, which is too large to come with labrun.
#pragma once

#include <filesystem>

namespace labrun {

// Puts the libraries of labrun's CUDA version into `folder`, or throws Error and leaves none there.
void download_cublas(const std::filesystem::path& folder);

}  // namespace labrun
