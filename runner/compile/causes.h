// Tells an error that nvcc would give too from one that comes of what labrun lacks.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "compile/nvrtc_log.h"
#include "compile/outlined_file.h"

namespace labrun {

enum class Cause {
  student,  // nvcc would reject it too.
  library,  // It uses a library that would do the exercise.
  labrun,   // nvcc has what labrun lacks, or may have.
};

struct Diagnosis {
  Cause cause = Cause::student;
  std::string lacking;  // For `labrun`, the name that is missing; empty if none can be given.
};

// `token` is the one in `file` that the error points at, or the first of the line that led to it.
Diagnosis diagnose(const LoggedError& error, const OutlinedFile& file, std::size_t token,
                   const Outlines& outlines);

// "cuBLAS" for "cublasSgemm", and so for the names and headers of every such library.
std::optional<std::string_view> library_of(std::string_view name);

// What to say when labrun cannot go on for a reason of its own.
std::string explain_lack(const Diagnosis& diagnosis, const LoggedError& error,
                         const SourceLine& where);

}  // namespace labrun
