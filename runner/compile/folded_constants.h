// nvcc puts the value of a global `const float` or `const dim3` into kernels and into later
// constants, as if it were constexpr. This makes NVRTC do the same.
#pragma once

#include <string_view>
#include <vector>

#include "compile/source_text.h"

namespace labrun {

// The prelude's macro for `constexpr`, in place of the `const` of a global float or dim3. If the
// value turns out to be no constant, it must be changed back.
inline constexpr std::string_view folded_const = "_LCON";

// Nothing moves in the texts.
std::vector<StudentFile> with_constants_folded(const std::vector<StudentFile>& files);

}  // namespace labrun
