// Takes out of a source what nvcc would give to a host compiler and NVRTC cannot compile.
#pragma once

#include <optional>
#include <vector>

#include "compile/source.h"
#include "compile/source_text.h"

namespace labrun {

// The checked file and then its headers, as clean text. `catch` blocks and #line directives are
// blanked; `try`, `throw` and nvcc's own macros become macros of the prelude. Nothing moves, so
// lines and columns still are the student's.
std::vector<StudentFile> rewrite_for_nvrtc(const Source& source);

// Those files as host code sees them, without __CUDA_ARCH__; nothing if they never ask for it.
std::optional<std::vector<StudentFile>> rewrite_for_host(std::vector<StudentFile> files);

// Clean text for nvcc, without the bodies of `main` and of what it alone seems to use, which may
// need libraries to link.
std::vector<StudentFile> rewrite_for_nvcc(const Source& source);

}  // namespace labrun
