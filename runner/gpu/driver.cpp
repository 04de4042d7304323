#include "gpu/driver.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include <chrono>
#include <thread>

namespace labrun::gpu {
namespace {

bool abandoned = false;

void* find_call(void* library, const char* name) {
  void* call = dlsym(library, name);
  if (call == nullptr) {
    throw Error("the NVIDIA driver is too old for CUDA {} (it lacks {})", CUDA_VERSION / 1000,
                name);
  }
  return call;
}

Driver load_driver() {
  void* library = dlopen("libcuda.so.1", RTLD_LAZY);
  if (library == nullptr) {
    throw Error("no NVIDIA driver is installed");
  }
  Driver calls;
  // cuda.h maps many names to versioned ones, so a name is expanded before it is quoted.
#define LABRUN_QUOTE(name) #name
#define LABRUN_LOAD(name) \
  calls.name = reinterpret_cast<decltype(calls.name)>(find_call(library, LABRUN_QUOTE(name)));
  LABRUN_DRIVER_CALLS(LABRUN_LOAD)
  return calls;
}

}  // namespace

const Driver& driver() {
  static const Driver calls = load_driver();
  return calls;
}

void check(CUresult result, std::string_view doing) {
  if (result == CUDA_SUCCESS) {
    return;
  }
  const char* reason = nullptr;
  driver().cuGetErrorString(result, &reason);
  throw DriverError(fmt::format("cannot {} ({}, CUDA error {})", doing,
                                reason != nullptr ? reason : "unknown", static_cast<int>(result)),
                    result);
}

void finish_queue(double seconds) {
  const auto start = std::chrono::steady_clock::now();
  while (driver().cuStreamQuery(nullptr) == CUDA_ERROR_NOT_READY) {
    const std::chrono::duration<double> waited = std::chrono::steady_clock::now() - start;
    if (waited.count() > seconds) {
      abandoned = true;
      check(CUDA_ERROR_LAUNCH_TIMEOUT, "wait any longer for the GPU");
    }
    if (waited.count() > 0.002) {
      std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
  }
  // This also has the driver print what the kernels printed.
  check(driver().cuCtxSynchronize(), "finish the work on the GPU");
}

bool context_abandoned() {
  return abandoned;
}

Stream make_stream() {
  CUstream stream = nullptr;
  check(driver().cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING), "create a stream");
  return Stream(stream);
}

Event make_event(unsigned flags) {
  CUevent event = nullptr;
  check(driver().cuEventCreate(&event, flags), "create an event");
  return Event(event);
}

}  // namespace labrun::gpu
