// Builds a user's program with nvcc: for a GPU, or as a library whose CUDA runtime is labrun's.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "model/hardware.h"
#include "native/request.h"
#include "native/toolchain.h"
#include "support/temporary_folder.h"

namespace labrun::native {

// The kernels of one .cu file.
struct DeviceCode {
  std::string file;
  std::string ptx;
  std::string cubin;  // These two are only for a profile.
  std::vector<KernelResources> kernels;
};

struct SimulatedProgram {
  std::filesystem::path library;
  std::vector<DeviceCode> device_code;  // In the order in which the files register themselves.
  std::set<std::string> imports;        // The functions that its files call and do not define.
  std::set<std::string> not_offered;    // Those of NVIDIA's among them that labrun lacks.
};

// Both show what the compiler says on standard error, and throw Error if the build fails. What
// they return lies in `folder`.
SimulatedProgram build_for_simulator(const RunRequest& request, const Toolchain& tools,
                                     const TemporaryFolder& folder);
std::filesystem::path build_for_gpu(const RunRequest& request, const Toolchain& tools,
                                    const TemporaryFolder& folder, int architecture);

}  // namespace labrun::native
