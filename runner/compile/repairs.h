// Compiles a file again and again, each time without what NVRTC could not compile, so that only the
// code which `solve` reaches decides the verdict.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "compile/causes.h"
#include "compile/host_constructs.h"
#include "compile/nvrtc_run.h"

namespace labrun {

// Code that was left out, and why. In its place is a call of labrun_prelude::left_out<N>.
struct Omission {
  Cause cause = Cause::labrun;
  Finding finding;  // For a cause of labrun's, only the message counts.
};

struct Repaired {
  std::vector<StudentFile> files;  // As they were last compiled.
  NvrtcOutput output;
  std::vector<LoggedError> errors;  // If it failed: those that are the student's.
  std::vector<Omission> omissions;
  std::vector<ComputedGlobal> globals;  // Those that `solve` does not yet initialise.

  // Those whose calls are among these mangled names.
  std::vector<Omission> omissions_among(const std::set<std::string_view>& names) const;
};

using Compiler = std::function<NvrtcOutput(const std::vector<StudentFile>&)>;

// Throws Unsupported if what labrun lacks cannot be left out.
Repaired compile_with_repairs(std::vector<StudentFile> files, const Compiler& compiler);

// Has `solve` give its first value to each computed global that it reaches.
void initialise_globals(Repaired& repaired, const Compiler& compiler);

}  // namespace labrun
