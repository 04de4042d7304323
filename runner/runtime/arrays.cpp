#include "runtime/arrays.h"

#include <algorithm>
#include <array>

#include "runtime/fault.h"
#include "runtime/transfers.h"
#include "support/error.h"

namespace labrun::runtime {
namespace {

// One end of a copy in three dimensions.
struct BoxEnd {
  Address first = 0;
  std::size_t pitch = 0;
  std::size_t rows = 0;  // From one slice to the next.
};

const Array* array_or_null(const Arrays& arrays, cudaArray_t array, const cudaPitchedPtr& memory) {
  if ((array == nullptr) == (memory.ptr == nullptr)) {
    fail(FindingKind::host_access,
         "Each end of this copy needs either an array or a pointer, and not both. Start from "
         "`cudaMemcpy3DParms copy = {{}};`, and then set srcArray or srcPtr, and dstArray or "
         "dstPtr.");
  }
  return array != nullptr ? &arrays.at(reinterpret_cast<std::uint64_t>(array)) : nullptr;
}

bool fits(std::size_t start, std::size_t count, std::size_t room) {
  return start <= room && count <= room - start;
}

// `place` and `extent` count bytes across.
BoxEnd end_of_box(const Array* array, const cudaPitchedPtr& memory, cudaPos place,
                  cudaExtent extent) {
  const BoxEnd whole =
      array != nullptr ? BoxEnd{array->first, array->row_bytes(), array->rows()}
                       : BoxEnd{reinterpret_cast<Address>(memory.ptr), memory.pitch, memory.ysize};
  if (array != nullptr &&
      !(fits(place.x, extent.width, whole.pitch) && fits(place.y, extent.height, whole.rows) &&
        fits(place.z, extent.depth, array->slices()))) {
    fail(
        FindingKind::out_of_bounds,
        "This copy is {} bytes wide, {} high and {} deep, from ({}, {}, {}) of an array that is {} "
        "bytes wide, {} high and {} deep. With an array, the width counts elements in "
        "cudaMemcpy3D, and bytes in the other copies.",
        extent.width, extent.height, extent.depth, place.x, place.y, place.z, whole.pitch,
        whole.rows, array->slices());
  }
  if (extent.depth > 1 && !fits(place.y, extent.height, whole.rows)) {
    fail(FindingKind::out_of_bounds,
         "This copy takes {} rows of each slice, from row {}, but a slice has only {}. Check the "
         "last argument of make_cudaPitchedPtr.",
         extent.height, place.y, whole.rows);
  }
  return {whole.first + (place.z * whole.rows + place.y) * whole.pitch + place.x, whole.pitch,
          whole.rows};
}

}  // namespace

std::size_t Array::texel_bytes() const {
  return static_cast<std::size_t>(format.x + format.y + format.z + format.w) / 8;
}

const Array& Arrays::at(std::uint64_t handle) const {
  const auto found = by_handle.find(handle);
  if (found == by_handle.end()) {
    fail<cudaErrorInvalidResourceHandle>(
        FindingKind::out_of_bounds,
        "This array was never allocated, or is already freed. Pass one from cudaMallocArray or "
        "cudaMalloc3DArray, and call cudaFreeArray after its last use.");
  }
  return found->second;
}

std::uint32_t channels_in(const cudaChannelFormatDesc& format) {
  if (format.f > cudaChannelFormatKindNone) {
    throw Unsupported(
        "labrun has only the channel formats Signed, Unsigned and Float. With a GPU, use "
        "--backend gpu.");
  }
  const std::uint32_t channels = format.w != 0 ? 4 : format.y != 0 ? 2 : 1;
  const std::array widths{format.x, format.y, format.z, format.w};
  const bool has_known_width =
      format.x == 32 || format.x == 16 || (format.x == 8 && format.f != cudaChannelFormatKindFloat);
  if (format.f == cudaChannelFormatKindNone || !has_known_width ||
      std::ranges::count(widths, format.x) != channels ||
      std::ranges::count(widths, 0) != 4 - channels) {
    fail<cudaErrorInvalidChannelDescriptor>(
        FindingKind::bad_launch,
        "This format has channels of {}, {}, {} and {} bits. A texel has 1, 2 or 4 channels, all "
        "of 8, 16 or 32 bits: use float4 for float3, and int2 for double.",
        format.x, format.y, format.z, format.w);
  }
  return channels;
}

void copy_box(Recorder& recorder, const Arrays& arrays, const cudaMemcpy3DParms& box,
              StreamOrder::Handle stream, bool asynchronous) {
  const Array* const source = array_or_null(arrays, box.srcArray, box.srcPtr);
  const Array* const target = array_or_null(arrays, box.dstArray, box.dstPtr);
  const auto unit_of = [](const Array* array) {
    return array != nullptr ? array->texel_bytes() : 1;
  };
  if (source != nullptr && target != nullptr && unit_of(source) != unit_of(target)) {
    fail(FindingKind::host_access,
         "The elements of these two arrays have {} and {} bytes, and must have the same size.",
         unit_of(source), unit_of(target));
  }
  const cudaExtent extent{box.extent.width * std::max(unit_of(source), unit_of(target)),
                          box.extent.height, box.extent.depth};
  const BoxEnd from = end_of_box(
      source, box.srcPtr, {box.srcPos.x * unit_of(source), box.srcPos.y, box.srcPos.z}, extent);
  const BoxEnd to = end_of_box(
      target, box.dstPtr, {box.dstPos.x * unit_of(target), box.dstPos.y, box.dstPos.z}, extent);
  if (extent.width == 0 || extent.height == 0) {
    return;
  }
  const bool is_one_run = from.rows == extent.height && to.rows == extent.height;
  for (std::size_t slice = 0; slice < (is_one_run ? 1 : extent.depth); ++slice) {
    copy(recorder,
         {.to = to.first + slice * to.rows * to.pitch,
          .from = from.first + slice * from.rows * from.pitch,
          .bytes = extent.width,
          .rows = extent.height * (is_one_run ? extent.depth : 1),
          .to_pitch = to.pitch,
          .from_pitch = from.pitch},
         box.kind, stream, asynchronous);
  }
}

}  // namespace labrun::runtime
