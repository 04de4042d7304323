#include "model/hardware.h"

#include <cuda_occupancy.h>

#include "support/error.h"

namespace labrun {
namespace {

constexpr int warp_size = 32;

cudaOccDeviceProp calculator_view(const DeviceProperties& device) {
  cudaOccDeviceProp view;
  view.computeMajor = device.major;
  view.computeMinor = device.minor;
  view.maxThreadsPerBlock = device.max_threads_per_block;
  view.maxThreadsPerMultiprocessor = device.max_threads_per_multiprocessor;
  view.regsPerBlock = device.registers_per_block;
  view.regsPerMultiprocessor = device.registers_per_multiprocessor;
  view.warpSize = warp_size;
  view.sharedMemPerBlock = static_cast<std::size_t>(device.shared_bytes_per_block);
  view.sharedMemPerMultiprocessor =
      static_cast<std::size_t>(device.shared_bytes_per_multiprocessor);
  view.numSms = device.multiprocessors;
  view.sharedMemPerBlockOptin = static_cast<std::size_t>(device.shared_bytes_per_block_opt_in);
  view.reservedSharedMemPerBlock = static_cast<std::size_t>(device.reserved_shared_bytes_per_block);
  return view;
}

// When several limits tie, the one that a student cannot lift by changing the others comes first.
const char* limit_of(const cudaOccResult& result) {
  if ((result.limitingFactors & OCC_LIMIT_WARPS) != 0) {
    return result.activeBlocksPerMultiprocessor == 0 ? "block size" : "warps";
  }
  if ((result.limitingFactors & OCC_LIMIT_BLOCKS) != 0) {
    return "block size";
  }
  if ((result.limitingFactors & OCC_LIMIT_REGISTERS) != 0) {
    return "registers";
  }
  return (result.limitingFactors & OCC_LIMIT_SHARED_MEMORY) != 0 ? "shared memory" : "block size";
}

}  // namespace

Occupancy occupancy_of(const DeviceProperties& device, const KernelResources& kernel,
                       int threads_per_block, std::size_t dynamic_shared_bytes) {
  if (threads_per_block <= 0) {
    return {.limited_by = "block size"};
  }
  cudaOccFuncAttributes function;
  function.maxThreadsPerBlock = device.max_threads_per_block;
  function.numRegs = kernel.registers;
  function.sharedSizeBytes = static_cast<std::size_t>(kernel.static_shared_bytes);
  function.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
  function.maxDynamicSharedSizeBytes =
      static_cast<std::size_t>(device.shared_bytes_per_block_opt_in - kernel.static_shared_bytes);
  function.numBlockBarriers = 1;

  const cudaOccDeviceProp view = calculator_view(device);
  const cudaOccDeviceState state;
  cudaOccResult result{};
  if (cudaOccMaxActiveBlocksPerMultiprocessor(&result, &view, &function, &state, threads_per_block,
                                              dynamic_shared_bytes) != CUDA_OCC_SUCCESS) {
    throw Error(
        "the CUDA toolkit that labrun was built with does not know the {} (compute capability "
        "{}.{}); build labrun with a newer toolkit",
        device.name, device.major, device.minor);
  }
  const int blocks = result.activeBlocksPerMultiprocessor;
  const int warps = blocks * ((threads_per_block + warp_size - 1) / warp_size);
  return {blocks, static_cast<double>(warps * warp_size) / device.max_threads_per_multiprocessor,
          limit_of(result)};
}

}  // namespace labrun
