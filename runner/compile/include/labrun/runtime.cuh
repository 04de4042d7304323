// The CUDA runtime calls that labrun offers, beyond those that NVRTC declares for device code.
// runner/runtime answers the `extern "C"` ones; the rest are written in terms of those.
#pragma once

extern "C" {
cudaError_t cudaDeviceSynchronize();
cudaError_t cudaMallocManaged(void** pointer, size_t bytes, unsigned flags = cudaMemAttachGlobal);
cudaError_t cudaHostAlloc(void** pointer, size_t bytes, unsigned flags);
cudaError_t cudaFreeHost(void* pointer);
cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream);
cudaError_t cudaHostRegister(void* pointer, size_t bytes, unsigned flags);
cudaError_t cudaHostUnregister(void* pointer);
cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind);
cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                         size_t width, size_t height, cudaMemcpyKind kind);
cudaError_t cudaMemset(void* to, int value, size_t bytes);
cudaError_t cudaMemset2D(void* to, size_t pitch, int value, size_t width, size_t height);
cudaError_t cudaMemGetInfo(size_t* free_bytes, size_t* total_bytes);
cudaError_t labrun_malloc_async(void** pointer, size_t bytes, cudaStream_t stream);
cudaMemoryType labrun_memory_type(const void* pointer);
cudaError_t labrun_prefetch(const void* pointer, size_t bytes, cudaMemLocationType to, int device,
                            cudaStream_t stream);
cudaError_t labrun_symbol(void** address, size_t* bytes, const void* variable);
cudaError_t labrun_device_name(char* name, size_t capacity);
cudaError_t labrun_set_kernel_attribute(const void* kernel, cudaFuncAttribute name, int value);
}

#include <labrun/runtime_devices.cuh>
#include <labrun/runtime_graphs.cuh>
#include <labrun/runtime_launches.cuh>
#include <labrun/runtime_memory.cuh>
#include <labrun/runtime_streams.cuh>

inline cudaError_t cudaThreadSynchronize() {
  return cudaDeviceSynchronize();
}
inline cudaError_t cudaProfilerStart() {
  return cudaSuccess;
}
inline cudaError_t cudaProfilerStop() {
  return cudaSuccess;
}

template <class Kernel>
cudaError_t cudaFuncSetAttribute(Kernel* kernel, cudaFuncAttribute name, int value) {
  return labrun_set_kernel_attribute((const void*)kernel, name, value);
}

template <class Kernel>
cudaError_t cudaFuncSetCacheConfig(Kernel*, cudaFuncCache) {
  return cudaSuccess;
}

// NVRTC declares these two and leaves them undefined.
template <class Kernel>
static inline cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, Kernel* kernel) {
  return cudaFuncGetAttributes(attributes, (const void*)kernel);
}

template <class Kernel>
static inline cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel kernel,
                                                                        int threads,
                                                                        size_t shared_bytes) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void*)kernel, threads,
                                                       shared_bytes);
}

// The largest block among those that keep the most threads resident.
template <class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* grid, int* block, Kernel kernel,
                                               size_t shared_bytes = 0, int limit = 0) {
  int multiprocessors = 0;
  cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0);
  int most_resident = 0;
  *grid = 0;
  *block = 0;
  for (int threads = limit > 0 && limit < 1024 ? limit : 1024; threads > 0;
       threads = (threads - 1) / 32 * 32) {
    int blocks = 0;
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, shared_bytes);
    if (blocks * threads > most_resident) {
      most_resident = blocks * threads;
      *grid = blocks * multiprocessors;
      *block = threads;
    }
  }
  return cudaSuccess;
}
