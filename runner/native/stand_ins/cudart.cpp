// Stands in for the CUDA runtime library. As for `solve`, runner/runtime answers some calls, and
// the prelude writes others in terms of those. This file gives both their C names.

// The prelude gives default arguments, so the toolkit's own are kept out of its way.
#define __dv(value)
#define cudaMallocManaged cudaMallocManaged_of_toolkit
#include <cuda_runtime_api.h>
#undef cudaMallocManaged

#include <cstring>

#include "forwarding.h"

LABRUN_FORWARD(cudaDeviceGetAttribute)
LABRUN_FORWARD(cudaDeviceReset)
LABRUN_FORWARD(cudaDeviceSynchronize)
LABRUN_FORWARD(cudaEventCreateWithFlags)
LABRUN_FORWARD(cudaEventDestroy)
LABRUN_FORWARD(cudaEventQuery)
LABRUN_FORWARD(cudaEventRecord)
LABRUN_FORWARD(cudaEventRecordWithFlags)
LABRUN_FORWARD(cudaEventSynchronize)
LABRUN_FORWARD(cudaFree)
LABRUN_FORWARD(cudaFreeAsync)
LABRUN_FORWARD(cudaFreeHost)
LABRUN_FORWARD(cudaFuncGetAttributes)
LABRUN_FORWARD(cudaGetDevice)
LABRUN_FORWARD(cudaGetDeviceCount)
LABRUN_FORWARD(cudaGetErrorName)
LABRUN_FORWARD(cudaGetErrorString)
LABRUN_FORWARD(cudaGetLastError)
LABRUN_FORWARD(cudaGraphDestroy)
LABRUN_FORWARD(cudaGraphExecDestroy)
LABRUN_FORWARD(cudaGraphGetNodes)
LABRUN_FORWARD(cudaGraphInstantiateWithFlags)
LABRUN_FORWARD(cudaGraphLaunch)
LABRUN_FORWARD(cudaHostAlloc)
LABRUN_FORWARD(cudaHostRegister)
LABRUN_FORWARD(cudaHostUnregister)
LABRUN_FORWARD(cudaMalloc)
LABRUN_FORWARD(cudaMemGetInfo)
LABRUN_FORWARD(cudaMemcpy)
LABRUN_FORWARD(cudaMemcpy2D)
LABRUN_FORWARD(cudaMemcpy2DAsync)
LABRUN_FORWARD(cudaMemcpyAsync)
LABRUN_FORWARD(cudaMemset)
LABRUN_FORWARD(cudaMemset2D)
LABRUN_FORWARD(cudaMemset2DAsync)
LABRUN_FORWARD(cudaMemsetAsync)
LABRUN_FORWARD(cudaOccupancyMaxActiveBlocksPerMultiprocessor)
LABRUN_FORWARD(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags)
LABRUN_FORWARD(cudaPeekAtLastError)
LABRUN_FORWARD(cudaStreamBeginCapture)
LABRUN_FORWARD(cudaStreamCreateWithFlags)
LABRUN_FORWARD(cudaStreamDestroy)
LABRUN_FORWARD(cudaStreamEndCapture)
LABRUN_FORWARD(cudaStreamGetFlags)
LABRUN_FORWARD(cudaStreamIsCapturing)
LABRUN_FORWARD(cudaStreamQuery)
LABRUN_FORWARD(cudaStreamSynchronize)
LABRUN_FORWARD(cudaStreamWaitEvent)

extern "C" {
cudaError_t cudaProfilerStart();
cudaError_t cudaProfilerStop();
}

// A whole program gets more of these two than `solve` does.
#define cudaDeviceSetLimit cudaDeviceSetLimit_of_solve
#define cudaLaunchHostFunc cudaLaunchHostFunc_at_once
#include <labrun/runtime.cuh>
#undef cudaDeviceSetLimit
#undef cudaLaunchHostFunc

LABRUN_FORWARD(labrun_begin_host_function)
LABRUN_FORWARD(labrun_device_name)
LABRUN_FORWARD(labrun_end_host_function)
LABRUN_FORWARD(labrun_malloc_async)
LABRUN_FORWARD(labrun_memory_type)
LABRUN_FORWARD(labrun_prefetch)
LABRUN_FORWARD(labrun_set_kernel_attribute)
LABRUN_FORWARD(labrun_symbol)

namespace {

// What stands between <<< and >>>. Working out an argument may launch other kernels in between.
struct Configuration {
  dim3 grid;
  dim3 block;
  size_t shared_bytes;
  cudaStream_t stream;
  Configuration* outer;
};
thread_local Configuration* configuration = nullptr;

// By cudaLimit, with typical defaults. Only the heap's has an effect, and the
// simulator keeps that one.
size_t limits[] = {1024, 1 << 20, 0, 2, 2048, 64, 0};

template <class Copy>
cudaError_t with_symbol(const void* symbol, size_t offset, Copy copy) {
  void* address = nullptr;
  const cudaError_t error = cudaGetSymbolAddress(&address, symbol);
  return error != cudaSuccess ? error : copy(static_cast<char*>(address) + offset);
}

template <class Value>
cudaError_t give(Value* place, Value value) {
  *place = value;
  return cudaSuccess;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

// LABRUN_FORWARD cannot repeat a declaration that has default arguments.
cudaError_t cudaMallocManaged(void** pointer, size_t bytes, unsigned flags) {
  return cudaError_t(call_labrun(__func__, pointer, bytes, flags));
}
cudaError_t labrun_launch(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t bytes,
                          cudaStream_t stream, int cooperative, const dim3* cluster) {
  return cudaError_t(
      call_labrun(__func__, kernel, grid, block, arguments, bytes, stream, cooperative, cluster));
}

// The code that nvcc writes calls these. A file's handle is its number, in the order of linking.
void** __cudaRegisterFatBinary(void*) {
  static std::size_t files = 0;
  return reinterpret_cast<void**>(new std::size_t(files++));
}
void __cudaRegisterFatBinaryEnd(void**) {}
void __cudaUnregisterFatBinary(void**) {}
char __cudaInitModule(void**) {
  return 1;
}
void __cudaRegisterFunction(const std::size_t* file, const void* function, char*,
                            const char* name) {
  call_labrun("labrun_register", *file, function, name);
}
void __cudaRegisterVar(const std::size_t* file, const void* variable, char*, const char* name) {
  call_labrun("labrun_register", *file, variable, name);
}
void __cudaRegisterManagedVar(const std::size_t* file, void** pointer, char*, const char* name) {
  call_labrun("labrun_register_managed", *file, pointer, name);
}
unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t bytes, cudaStream_t stream) {
  configuration = new Configuration{grid, block, bytes, stream, configuration};
  return 0;
}
cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* bytes,
                                       cudaStream_t* stream) {
  const Configuration latest = *configuration;
  delete configuration;
  configuration = latest.outer;
  *grid = latest.grid;
  *block = latest.block;
  *bytes = latest.shared_bytes;
  *stream = latest.stream;
  return cudaSuccess;
}
cudaError_t __cudaGetKernel(const void** handle, const void* kernel) {
  return give(handle, kernel);
}
cudaError_t __cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                               size_t bytes, cudaStream_t stream) {
  return labrun_launch(kernel, grid, block, arguments, bytes, stream, 0);
}

// The prelude has each of these as a template or an overload, which has no C name.
cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                             size_t bytes, cudaStream_t stream) {
  return labrun_launch(kernel, grid, block, arguments, bytes, stream, 0);
}
cudaError_t cudaLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                        size_t bytes, cudaStream_t stream) {
  return labrun_launch(kernel, grid, block, arguments, bytes, stream, 1);
}
cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute name, int value) {
  return labrun_set_kernel_attribute(kernel, name, value);
}
cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  return device == 0 ? cudaGetDeviceProperties<cudaDeviceProp>(properties, device)
                     : cudaErrorInvalidDevice;
}
cudaError_t cudaEventCreate(cudaEvent_t* event) {
  return cudaEventCreateWithFlags(event, cudaEventDefault);
}
cudaError_t cudaMallocHost(void** pointer, size_t bytes) {
  return cudaHostAlloc(pointer, bytes, 0);
}
cudaError_t cudaMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  return cudaMallocPitch<void>(pointer, pitch, width, height);
}
cudaError_t cudaMallocAsync(void** pointer, size_t bytes, cudaStream_t stream) {
  return labrun_malloc_async(pointer, bytes, stream);
}
cudaError_t cudaMallocFromPoolAsync(void** pointer, size_t bytes, cudaMemPool_t,
                                    cudaStream_t stream) {
  return labrun_malloc_async(pointer, bytes, stream);
}
cudaError_t cudaHostGetDevicePointer(void** device_pointer, void* host_pointer, unsigned) {
  return give(device_pointer, host_pointer);
}
cudaError_t cudaGetSymbolAddress(void** address, const void* symbol) {
  size_t bytes = 0;
  return labrun_symbol(address, &bytes, symbol);
}
cudaError_t cudaGetSymbolSize(size_t* bytes, const void* symbol) {
  void* address = nullptr;
  return labrun_symbol(&address, bytes, symbol);
}
cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset,
                               cudaMemcpyKind kind) {
  return with_symbol(symbol, offset, [&](void* to) { return cudaMemcpy(to, from, bytes, kind); });
}
cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset,
                                 cudaMemcpyKind kind) {
  return with_symbol(symbol, offset, [&](void* from) { return cudaMemcpy(to, from, bytes, kind); });
}
cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes,
                                    size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
  return with_symbol(symbol, offset,
                     [&](void* to) { return cudaMemcpyAsync(to, from, bytes, kind, stream); });
}
cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
  return with_symbol(symbol, offset,
                     [&](void* from) { return cudaMemcpyAsync(to, from, bytes, kind, stream); });
}
#if CUDART_VERSION < 13000
cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, int device,
                                 cudaStream_t stream) {
  return cudaMemPrefetchAsync<int>(pointer, bytes, device, stream);
}
cudaError_t cudaMemAdvise(const void*, size_t, cudaMemoryAdvise, int) {
#else
cudaError_t cudaMemAdvise(const void*, size_t, cudaMemoryAdvise, cudaMemLocation) {
#endif
  return cudaSuccess;
}
cudaError_t cudaFuncSetCacheConfig(const void*, cudaFuncCache) {
  return cudaSuccess;
}
cudaError_t cudaStreamSetAttribute(cudaStream_t, cudaStreamAttrID, const cudaStreamAttrValue*) {
  return cudaSuccess;
}
cudaError_t cudaStreamAttachMemAsync(cudaStream_t, void*, size_t, unsigned) {
  return cudaSuccess;
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  cudaStreamCaptureStatus status{};
  if (const cudaError_t error = cudaStreamIsCapturing(stream, &status); error != cudaSuccess) {
    return error;
  }
  return status == cudaStreamCaptureStatusActive
             ? cudaError_t(call_labrun("labrun_capture_host_call", stream, function, data))
             : cudaLaunchHostFunc_at_once(stream, function, data);
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  if (limit == cudaLimitMallocHeapSize) {
    return cudaError_t(call_labrun("labrun_set_heap_limit", value));
  }
  return limit < sizeof limits / sizeof *limits ? give(&limits[limit], value)
                                                : cudaErrorUnsupportedLimit;
}
cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  if (limit == cudaLimitMallocHeapSize) {
    return give<size_t>(value, call_labrun("labrun_get_heap_limit"));
  }
  return limit < sizeof limits / sizeof *limits ? give(value, limits[limit])
                                                : cudaErrorUnsupportedLimit;
}

// Only a whole program has reason to choose among devices, or to ask for its toolkit's version.
cudaError_t cudaRuntimeGetVersion(int* version) {
  return give(version, CUDART_VERSION);
}
cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp*) {
  return give(device, 0);
}
cudaError_t cudaDeviceCanAccessPeer(int* can, int, int) {
  return give(can, 0);
}
cudaError_t cudaMemcpyPeer(void* to, int, const void* from, int, size_t bytes) {
  return cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToDevice);
}

// Settings that change no result. Each reads as its default.
cudaError_t cudaGetDeviceFlags(unsigned* flags) {
  return give<unsigned>(flags, cudaDeviceMapHost);
}
cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* setting) {
  return give(setting, cudaFuncCachePreferNone);
}
cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* setting) {
  return give(setting, cudaSharedMemBankSizeFourByte);
}
cudaError_t cudaFuncSetSharedMemConfig(const void*, cudaSharedMemConfig) {
  return cudaSuccess;
}
cudaError_t cudaMemPoolCreate(cudaMemPool_t* pool, const cudaMemPoolProps*) {
  return cudaDeviceGetDefaultMemPool(pool, 0);
}
cudaError_t cudaMemPoolDestroy(cudaMemPool_t) {
  return cudaSuccess;
}

// An exception that the program does not catch must end it, and not come out into labrun. Only the
// program's own C++ library can say what it was, so this stands here.
int labrun_call_main(int (*main)(int, char**, char**), int count, char** words,
                     char** variables) noexcept {
  return main(count, words, variables);
}

}  // extern "C"
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
