// The part of the CUDA runtime about textures, surfaces, arrays and memory in three dimensions. It
// is compiled only for a program that needs it.
#define __dv(value)
#include <cuda_runtime_api.h>

#include "forwarding.h"

LABRUN_FORWARD(cudaArrayGetInfo)
LABRUN_FORWARD(cudaCreateSurfaceObject)
LABRUN_FORWARD(cudaCreateTextureObject)
LABRUN_FORWARD(cudaDestroySurfaceObject)
LABRUN_FORWARD(cudaDestroyTextureObject)
LABRUN_FORWARD(cudaFreeArray)
LABRUN_FORWARD(cudaGetSurfaceObjectResourceDesc)
LABRUN_FORWARD(cudaGetTextureObjectResourceDesc)
LABRUN_FORWARD(cudaGetTextureObjectTextureDesc)
LABRUN_FORWARD(cudaMalloc3DArray)
LABRUN_FORWARD(cudaMemcpy3D)
LABRUN_FORWARD(cudaMemcpy3DAsync)

namespace {

// One end of a copy in two dimensions: a place in an array, or rows in memory.
struct End {
  End(cudaArray_const_t in, size_t x, size_t y) : array(const_cast<cudaArray_t>(in)), place{x, y} {}
  End(const void* first, size_t pitch) : rows{const_cast<void*>(first), pitch} {}

  cudaArray_t array = nullptr;
  cudaPos place{};
  cudaPitchedPtr rows{};
};

cudaError_t copy_rows(End to, End from, size_t bytes, size_t rows, cudaMemcpyKind kind,
                      cudaStream_t stream = nullptr, bool asynchronous = false) {
  const cudaMemcpy3DParms box{from.array, from.place, from.rows,        to.array,
                              to.place,   to.rows,    {bytes, rows, 1}, kind};
  return cudaError_t(call_labrun("labrun_copy_array_bytes", box, stream, asynchronous));
}

template <class Copy>
cudaError_t at_place(cudaArray_const_t array, size_t x, size_t y, Copy copy) {
  void* place = nullptr;
  const auto error = cudaError_t(call_labrun("labrun_find_in_array", &place, array, x, y));
  return error != cudaSuccess ? error : copy(place);
}

template <class Fill>
cudaError_t fill_slices(cudaPitchedPtr memory, cudaExtent extent, Fill fill) {
  cudaError_t error = cudaSuccess;
  for (size_t slice = 0; slice < extent.depth && error == cudaSuccess; ++slice) {
    error = fill(static_cast<char*>(memory.ptr) + slice * memory.ysize * memory.pitch);
  }
  return error;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                            cudaChannelFormatKind kind) {
  return {x, y, z, w, kind};
}
cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc* format, cudaArray_const_t array) {
  return cudaArrayGetInfo(format, nullptr, nullptr, const_cast<cudaArray_t>(array));
}
cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* format, size_t width,
                            size_t height, unsigned flags) {
  return cudaMalloc3DArray(array, format, {width, height, 0}, flags);
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* memory, cudaExtent extent) {
  *memory = {nullptr, 0, extent.width, extent.height};
  return cudaMallocPitch(&memory->ptr, &memory->pitch, extent.width, extent.height * extent.depth);
}
cudaError_t cudaMemset3D(cudaPitchedPtr memory, int value, cudaExtent extent) {
  return fill_slices(memory, extent, [&](void* slice) {
    return cudaMemset2D(slice, memory.pitch, value, extent.width, extent.height);
  });
}
cudaError_t cudaMemset3DAsync(cudaPitchedPtr memory, int value, cudaExtent extent,
                              cudaStream_t stream) {
  return fill_slices(memory, extent, [&](void* slice) {
    return cudaMemset2DAsync(slice, memory.pitch, value, extent.width, extent.height, stream);
  });
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t pitch,
                                size_t bytes, size_t rows, cudaMemcpyKind kind) {
  return copy_rows({to, x, y}, {from, pitch}, bytes, rows, kind);
}
cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void* from,
                                     size_t pitch, size_t bytes, size_t rows, cudaMemcpyKind kind,
                                     cudaStream_t stream) {
  return copy_rows({to, x, y}, {from, pitch}, bytes, rows, kind, stream, true);
}
cudaError_t cudaMemcpy2DFromArray(void* to, size_t pitch, cudaArray_const_t from, size_t x,
                                  size_t y, size_t bytes, size_t rows, cudaMemcpyKind kind) {
  return copy_rows({to, pitch}, {from, x, y}, bytes, rows, kind);
}
cudaError_t cudaMemcpy2DFromArrayAsync(void* to, size_t pitch, cudaArray_const_t from, size_t x,
                                       size_t y, size_t bytes, size_t rows, cudaMemcpyKind kind,
                                       cudaStream_t stream) {
  return copy_rows({to, pitch}, {from, x, y}, bytes, rows, kind, stream, true);
}
cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t to_x, size_t to_y,
                                     cudaArray_const_t from, size_t from_x, size_t from_y,
                                     size_t bytes, size_t rows, cudaMemcpyKind kind) {
  return copy_rows({to, to_x, to_y}, {from, from_x, from_y}, bytes, rows, kind);
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t bytes,
                              cudaMemcpyKind kind) {
  return at_place(to, x, y, [&](void* place) { return cudaMemcpy(place, from, bytes, kind); });
}
cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, size_t x, size_t y, const void* from,
                                   size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) {
  return at_place(to, x, y,
                  [&](void* place) { return cudaMemcpyAsync(place, from, bytes, kind, stream); });
}
cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                                cudaMemcpyKind kind) {
  return at_place(from, x, y, [&](void* place) { return cudaMemcpy(to, place, bytes, kind); });
}
cudaError_t cudaMemcpyFromArrayAsync(void* to, cudaArray_const_t from, size_t x, size_t y,
                                     size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) {
  return at_place(from, x, y,
                  [&](void* place) { return cudaMemcpyAsync(to, place, bytes, kind, stream); });
}
cudaError_t cudaMemcpyArrayToArray(cudaArray_t to, size_t to_x, size_t to_y, cudaArray_const_t from,
                                   size_t from_x, size_t from_y, size_t bytes,
                                   cudaMemcpyKind kind) {
  return at_place(from, from_x, from_y, [&](void* place) {
    return cudaMemcpyToArray(to, to_x, to_y, place, bytes, kind);
  });
}

}  // extern "C"
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
