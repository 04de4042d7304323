// The CUDA driver, loaded at run time, with its errors as exceptions and its handles owned.
#pragma once

#include <cuda.h>

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

#include "support/error.h"

namespace labrun::gpu {

// clang-format off
#define LABRUN_DRIVER_CALLS(CALL) \
  CALL(cuInit) CALL(cuDriverGetVersion) CALL(cuGetErrorString) \
  CALL(cuDeviceGet) CALL(cuDeviceGetName) CALL(cuDeviceGetAttribute) CALL(cuDeviceGetUuid) \
  CALL(cuDeviceTotalMem) CALL(cuDevicePrimaryCtxRetain) CALL(cuDevicePrimaryCtxRelease) \
  CALL(cuCtxSetCurrent) CALL(cuCtxSynchronize) \
  CALL(cuMemAlloc) CALL(cuMemAllocManaged) CALL(cuMemAllocHost) CALL(cuMemFree) \
  CALL(cuMemFreeHost) CALL(cuMemGetInfo) CALL(cuMemcpy) CALL(cuMemcpyAsync) CALL(cuMemsetD8Async) \
  CALL(cuModuleLoadData) CALL(cuModuleUnload) CALL(cuModuleGetFunction) CALL(cuModuleGetGlobal) \
  CALL(cuFuncGetAttribute) CALL(cuFuncSetAttribute) CALL(cuLaunchKernel) CALL(cuLaunchKernelEx) \
  CALL(cuStreamCreate) CALL(cuStreamDestroy) CALL(cuStreamQuery) CALL(cuStreamWaitEvent) \
  CALL(cuEventCreate) CALL(cuEventDestroy) CALL(cuEventRecord) CALL(cuEventElapsedTime) \
  CALL(cuMemHostRegister) CALL(cuMemHostUnregister) CALL(cuMemPrefetchAsync) \
  CALL(cuStreamBeginCapture) CALL(cuStreamEndCapture) CALL(cuGraphInstantiateWithFlags) \
  CALL(cuGraphUpload) CALL(cuGraphLaunch) CALL(cuGraphDestroy) CALL(cuGraphExecDestroy) \
  CALL(cuTensorMapEncodeTiled) CALL(cuMemcpy2DAsync) CALL(cuMemsetD2D8Async) \
  CALL(cuMemAddressReserve) CALL(cuMemAddressFree) CALL(cuMemCreate) CALL(cuMemRelease) \
  CALL(cuMemMap) CALL(cuMemUnmap) CALL(cuMemSetAccess) CALL(cuMemGetAllocationGranularity)
// clang-format on

struct Driver {
#define LABRUN_DECLARE(name) \
  decltype(&::name) name = nullptr;  // NOLINT(bugprone-macro-parentheses)
  LABRUN_DRIVER_CALLS(LABRUN_DECLARE)
#undef LABRUN_DECLARE
};

// Loads the library on first use, and throws Error if it is absent or too old.
const Driver& driver();

class DriverError : public Error {
 public:
  DriverError(const std::string& message, CUresult result) : Error(message), code(result) {}
  CUresult code;
};

// `doing` completes "cannot ...".
void check(CUresult result, std::string_view doing);

// Waits for the default stream, which is where all work is queued or joined. If that takes longer
// than `seconds`, the context is abandoned with CUDA_ERROR_LAUNCH_TIMEOUT.
void finish_queue(double seconds);

// Once a kernel has been left running, releasing any handle would wait for it for ever.
bool context_abandoned();

template <class Handle, auto release>
struct Release {
  void operator()(Handle handle) const {
    if (!context_abandoned()) {
      (driver().*release)(handle);
    }
  }
};

template <class Handle, auto release>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release<Handle, release>>;

using Stream = Owned<CUstream, &Driver::cuStreamDestroy>;
using Event = Owned<CUevent, &Driver::cuEventDestroy>;
using Graph = Owned<CUgraph, &Driver::cuGraphDestroy>;
using GraphExecutable = Owned<CUgraphExec, &Driver::cuGraphExecDestroy>;

// The stream does not wait for the default stream by itself.
Stream make_stream();
Event make_event(unsigned flags);

}  // namespace labrun::gpu
