// Turns the errors of NVRTC's C++ front end into Findings at the student's own lines.
#pragma once

#include <optional>
#include <vector>

#include "compile/nvrtc_log.h"
#include "compile/source_text.h"
#include "model/finding.h"

namespace labrun {

// For an error that has a place. Throws Unsupported if it is a header that only labrun lacks.
Finding explain_source_error(const LoggedError& error, const std::vector<StudentFile>& files);

// A missing } causes errors that say nothing of it, so it is reported in place of them all.
std::optional<Finding> unclosed_brace(const std::vector<LoggedError>& errors,
                                      const StudentFile& file);

// An #include or #embed of a path outside the toolkit and the student's folder. Confinement is what
// stops these; this gives the plainly spelled ones a clear message, and stops them on any kernel.
std::vector<Finding> forbidden_includes(const std::vector<StudentFile>& files);

}  // namespace labrun
