// The limits that a GPU puts on a launch, each with what to tell a student who passes it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "model/hardware.h"
#include "model/plan.h"
#include "sim/program.h"

namespace labrun::runtime {

inline constexpr Dim3 max_block{1024, 1024, 64};
inline constexpr Dim3 max_grid{2147483647, 65535, 65535};

struct Kernel {
  sim::KernelSignature signature;
  KernelResources resources;
  int max_dynamic_shared_bytes = 0;  // cudaFuncSetAttribute changes these two.
  bool allows_large_clusters = false;
};

// For a grid or a block with a side of 0 or less.
std::string explain_empty_launch(const std::string& name, Dim3 grid, Dim3 block);

// Throws a Fault if the GPU would refuse this launch.
void check_launch(const DeviceProperties& device, const Kernel& kernel, Dim3 grid, Dim3 block,
                  std::uint64_t dynamic_shared_bytes, bool cooperative);

// The cluster that the kernel's __cluster_dims__ or the launch asks for, or else one of one block.
// Throws a Fault if the GPU would refuse it.
Dim3 cluster_of(const DeviceProperties& device, const Kernel& kernel, Dim3 grid,
                std::optional<Dim3> asked);

// How many blocks one SM holds at a time; 0 if the launch would be refused.
int resident_blocks(const DeviceProperties& device, const Kernel& kernel, int threads,
                    std::uint64_t dynamic_shared_bytes);

// The largest block that the kernel's registers and __launch_bounds__ allow.
int largest_block(const DeviceProperties& device, const Kernel& kernel);

}  // namespace labrun::runtime
