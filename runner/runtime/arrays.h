// CUDA arrays, and the texture and surface objects that lead to them or to linear memory.
#pragma once

#include <driver_types.h>
#include <texture_types.h>

#include <cstdint>
#include <map>

#include "runtime/recorder.h"

namespace labrun::runtime {

// Its texels lie in one allocation of device memory, row after row with no gaps.
struct Array {
  Address first = 0;
  cudaChannelFormatDesc format{};
  cudaExtent extent{};  // As it was asked for, with 0 for a side that it does not have.
  unsigned flags = 0;

  std::size_t texel_bytes() const;
  std::size_t row_bytes() const { return extent.width * texel_bytes(); }
  std::size_t rows() const { return extent.height != 0 ? extent.height : 1; }
  std::size_t slices() const { return extent.depth != 0 ? extent.depth : 1; }
};

// Those that are live, each by its handle.
struct Arrays {
  struct Object {
    cudaResourceDesc resource{};
    cudaTextureDesc reading{};
    bool is_surface = false;
  };

  // A Fault for a bad handle.
  const Array& at(std::uint64_t handle) const;

  std::map<std::uint64_t, Array> by_handle;
  std::uint64_t made = 0;
  std::map<Address, Object> objects;
};

// A Fault unless it has 1, 2 or 4 channels of one width, which a texture can read.
std::uint32_t channels_in(const cudaChannelFormatDesc& format);

// What cudaMemcpy3D does.
void copy_box(Recorder& recorder, const Arrays& arrays, const cudaMemcpy3DParms& box,
              StreamOrder::Handle stream, bool asynchronous);

}  // namespace labrun::runtime
