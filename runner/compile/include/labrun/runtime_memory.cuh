// The runtime's typed allocations, default arguments and copies by symbol. Part of runtime.cuh.
#pragma once

// NVRTC declares this one and leaves it undefined.
template <class T>
static inline cudaError_t cudaMalloc(T** pointer, size_t bytes) {
  return cudaMalloc((void**)pointer, bytes);
}

template <class T>
cudaError_t cudaMallocAsync(T** pointer, size_t bytes, cudaStream_t stream) {
  return labrun_malloc_async((void**)pointer, bytes, stream);
}

// A pool only keeps memory for reuse, so which one is used changes no result.
template <class T>
cudaError_t cudaMallocAsync(T** pointer, size_t bytes, cudaMemPool_t, cudaStream_t stream) {
  return cudaMallocAsync(pointer, bytes, stream);
}
template <class T>
cudaError_t cudaMallocFromPoolAsync(T** pointer, size_t bytes, cudaMemPool_t, cudaStream_t stream) {
  return cudaMallocAsync(pointer, bytes, stream);
}
inline cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int) {
  *pool = (cudaMemPool_t)1;
  return cudaSuccess;
}
inline cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* pool, int device) {
  return cudaDeviceGetDefaultMemPool(pool, device);
}
inline cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t, cudaMemPoolAttr, void*) {
  return cudaSuccess;
}
inline cudaError_t cudaMemPoolTrimTo(cudaMemPool_t, size_t) {
  return cudaSuccess;
}

inline cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes,
                                            const void* pointer) {
  const cudaMemoryType type = labrun_memory_type(pointer);
  const bool is_known = type != cudaMemoryTypeUnregistered;
  attributes->type = type;
  attributes->device = is_known ? 0 : cudaInvalidDeviceId;
  attributes->devicePointer = is_known ? const_cast<void*>(pointer) : nullptr;
  attributes->hostPointer = type != cudaMemoryTypeDevice ? const_cast<void*>(pointer) : nullptr;
  return cudaSuccess;
}

template <class T>
cudaError_t cudaMallocPitch(T** pointer, size_t* pitch, size_t width, size_t height) {
  *pitch = (width + 511) / 512 * 512;
  return cudaMalloc((void**)pointer, *pitch * height);
}

template <class T>
cudaError_t cudaMallocManaged(T** pointer, size_t bytes, unsigned flags = cudaMemAttachGlobal) {
  return cudaMallocManaged((void**)pointer, bytes, flags);
}

template <class T>
cudaError_t cudaHostAlloc(T** pointer, size_t bytes, unsigned flags) {
  return cudaHostAlloc((void**)pointer, bytes, flags);
}

template <class T>
cudaError_t cudaMallocHost(T** pointer, size_t bytes, unsigned flags = 0) {
  return cudaHostAlloc((void**)pointer, bytes, flags);
}

template <class T>
cudaError_t cudaHostGetDevicePointer(T** device_pointer, void* host_pointer, unsigned) {
  *device_pointer = static_cast<T*>(host_pointer);
  return cudaSuccess;
}

inline cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, cudaMemLocation to,
                                        unsigned, cudaStream_t stream = nullptr) {
  return labrun_prefetch(pointer, bytes, to.type, to.id, stream);
}

inline cudaError_t cudaMemPrefetchAsync_v2(const void* pointer, size_t bytes, cudaMemLocation to,
                                           unsigned flags, cudaStream_t stream = nullptr) {
  return cudaMemPrefetchAsync(pointer, bytes, to, flags, stream);
}

// The form from before CUDA 13, which most tutorials use. As a template, it cannot take a location
// in braces for a device's number.
template <class Number>
cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t bytes, Number device,
                                 cudaStream_t stream = nullptr) {
  static_assert(!__is_class(Number),
                "After a cudaMemLocation come the flags, which are 0, and then the stream");
  if constexpr (!__is_class(Number)) {
    const bool to_host = device == cudaCpuDeviceId;
    labrun_prefetch(pointer, bytes, to_host ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice,
                    device, stream);
  }
  return cudaSuccess;
}

// A hint whose parameters differ between toolkits. It changes no result.
template <class... Rest>
cudaError_t cudaMemAdvise(const void*, size_t, Rest...) {
  return cudaSuccess;
}

inline cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return cudaMemcpyAsync(to, from, bytes, kind, nullptr);
}

inline cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                                     size_t width, size_t height, cudaMemcpyKind kind) {
  return cudaMemcpy2DAsync(to, to_pitch, from, from_pitch, width, height, kind, nullptr);
}

inline cudaError_t cudaMemsetAsync(void* to, int value, size_t bytes) {
  return cudaMemsetAsync(to, value, bytes, nullptr);
}

inline cudaError_t cudaMemset2DAsync(void* to, size_t pitch, int value, size_t width,
                                     size_t height) {
  return cudaMemset2DAsync(to, pitch, value, width, height, nullptr);
}

template <class T>
cudaError_t cudaGetSymbolAddress(void** address, const T& symbol) {
  size_t bytes;
  return labrun_symbol(address, &bytes, (const void*)&symbol);
}

template <class T>
cudaError_t cudaGetSymbolSize(size_t* bytes, const T& symbol) {
  void* address;
  return labrun_symbol(&address, bytes, (const void*)&symbol);
}

namespace labrun_prelude {

template <class T>
char* on_device(const T& symbol) {
  void* address;
  cudaGetSymbolAddress(&address, symbol);
  return static_cast<char*>(address);
}

}  // namespace labrun_prelude

template <class T>
cudaError_t cudaMemcpyToSymbol(const T& symbol, const void* from, size_t bytes, size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  return cudaMemcpy(labrun_prelude::on_device(symbol) + offset, from, bytes, kind);
}

template <class T>
cudaError_t cudaMemcpyFromSymbol(void* to, const T& symbol, size_t bytes, size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  return cudaMemcpy(to, labrun_prelude::on_device(symbol) + offset, bytes, kind);
}

template <class T>
cudaError_t cudaMemcpyToSymbolAsync(const T& symbol, const void* from, size_t bytes,
                                    size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                    cudaStream_t stream = nullptr) {
  return cudaMemcpyAsync(labrun_prelude::on_device(symbol) + offset, from, bytes, kind, stream);
}

template <class T>
cudaError_t cudaMemcpyFromSymbolAsync(void* to, const T& symbol, size_t bytes, size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                      cudaStream_t stream = nullptr) {
  return cudaMemcpyAsync(to, labrun_prelude::on_device(symbol) + offset, bytes, kind, stream);
}
