// Has NVRTC tell, as warnings in its log, what its preprocessor made of a file: which branch of
// each #if it took, and where __host__ and __device__ stand, inside macros too.
#pragma once

#include <string>
#include <vector>

#include "compile/nvrtc_log.h"
#include "compile/source_text.h"

namespace labrun {

// The prelude defines __host__ as an unknown pragma, and __device__ as an unknown attribute.
inline constexpr int host_mark_warning = 161;
inline constexpr int device_mark_warning = 1097;

// Around the toolkit's headers, which have thousands of those marks.
std::string without_mark_warnings(const std::string& includes);

// The file as NVRTC is given it. Lines are added, and #line keeps the numbers of the others.
std::string text_for_nvrtc(const StudentFile& file, const std::vector<StudentFile>& files);

// With the code of the branches that were not taken left blank. Nothing moves.
StudentFile without_skipped_branches(StudentFile file, const std::vector<LoggedError>& warnings);

// Whether each branch closes the brackets that it opens, so that none can mislead an outline.
bool has_balanced_branches(const StudentFile& file);

}  // namespace labrun
