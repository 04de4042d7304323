// Compiles a CUDA file with NVRTC, behind a prelude that makes it accept what nvcc accepts.
#pragma once

#include <string>
#include <vector>

#include "compile/source.h"
#include "model/finding.h"
#include "model/hardware.h"

namespace labrun {

enum class Build {
  // -G -rdc: PTX with `solve` and with every bug still in it. The checks run on this.
  checked,
  // -ewp -lineinfo: the kernels alone, as PTX for the counters and as a cubin for the GPU.
  optimised,
  // -rdc: optimised PTX with `solve`, for the course's own reference kernels on the simulator.
  trusted,
};

struct CompileRequest {
  Source source;
  Build build = Build::checked;
  int architecture = 90;
  // The signature that `solve` must have, as signature_of writes it; empty if none is needed.
  std::string signature;
};

// A rejected source is a Compilation with findings. A broken compiler throws Error, and a source
// whose kernels need something that labrun lacks throws Unsupported.
struct Compilation {
  std::vector<Finding> findings;
  std::vector<Finding>
      advice;  // The compiler's warnings if checked; what will be slow if optimised.
  std::string ptx;
  // Where `solve` is taken from, if the source asks for __CUDA_ARCH__, which host code does not
  // see.
  std::string host_ptx;
  std::string cubin;
  std::vector<KernelResources> kernels;  // Of an optimised build.
  std::string solve;                     // The name of `solve` in the PTX.
  // How the PTX's .file directives end for the student's own files, the checked file first:
  // "student/tile.cuh", wherever the file really lies.
  std::vector<std::string> student_files;

  bool ok() const { return findings.empty(); }
};

// Reads no file but the toolkit's headers, where can_confine() holds.
// Can take any amount of time and memory on a hostile source: call it in a child process.
Compilation compile(const CompileRequest& request);

// Changes whenever the same request could compile to something else: NVRTC's version, the prelude.
std::string compiler_fingerprint();

}  // namespace labrun
