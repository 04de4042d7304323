// Turns the faults that only show once kernels are assembled into Findings at the student's lines.
#pragma once

#include <string_view>
#include <vector>

#include "compile/nvrtc_log.h"
#include "compile/source_text.h"
#include "model/finding.h"

namespace labrun {

// For an error that has no place. `ptx` is what ptxas was given.
Finding explain_kernel_error(const LoggedError& error, std::string_view ptx,
                             const std::vector<StudentFile>& files);

// `kernel` is its mangled name.
Finding too_much_shared_memory(std::string_view kernel, int bytes, int limit,
                               const std::vector<StudentFile>& files);

Finding explain_serial_wgmma(const SerialWgmma& serial, const std::vector<StudentFile>& files);

}  // namespace labrun
