// The runtime calls that allocate, free and copy CUDA arrays.

#include "runtime/fault.h"
#include "runtime/host_memory.h"
#include "runtime/runtime_calls.h"

namespace labrun::runtime {
namespace {

constexpr std::uint64_t first_array_handle = 0xa700'0000;

void check_extent(cudaExtent extent, unsigned flags) {
  constexpr std::size_t faces = 6;
  const bool is_layered = (flags & cudaArrayLayered) != 0;
  const bool is_cube = (flags & cudaArrayCubemap) != 0;
  // The limits of compute capability 7.5 to 9.0, for textures.
  const cudaExtent most = is_layered || is_cube
                              ? cudaExtent{32768, 32768, 2048 * (is_cube ? faces : 1)}
                          : extent.depth != 0 ? cudaExtent{16384, 16384, 16384}
                                              : cudaExtent{131072, 65536, 0};
  if (extent.width > most.width || extent.height > most.height || extent.depth > most.depth) {
    fail(
        FindingKind::out_of_bounds,
        "An array of this kind is at most {} by {} by {} elements, and this one is {} by {} by {}. "
        "Its width counts elements, not bytes. For a long row, use linear memory and tex1Dfetch.",
        most.width, most.height, most.depth, extent.width, extent.height, extent.depth);
  }
  const bool is_sound = is_cube ? extent.width == extent.height && extent.depth % faces == 0 &&
                                      (is_layered ? extent.depth != 0 : extent.depth == faces)
                        : is_layered ? extent.depth != 0
                                     : extent.depth == 0 || extent.height != 0;
  if (extent.width == 0 || !is_sound) {
    fail(
        FindingKind::bad_launch,
        "No array of this kind is {} by {} by {} elements. Only its last sides may be 0, the depth "
        "of a layered one counts its layers, and a cubemap has six square faces.",
        extent.width, extent.height, extent.depth);
  }
}

void allocate_array(Runtime& runtime, const Arguments& arguments) {
  Recorder& recorder = runtime.recorder;
  recorder.forbid_in_capture("An allocation");
  Array array{0, host_load_value<cudaChannelFormatDesc>(recorder, arguments[1]),
              arguments.as<cudaExtent>(2), arguments.as<unsigned>(3)};
  channels_in(array.format);
  check_extent(array.extent, array.flags);
  array.first = recorder.memory
                    .allocate(MemoryKind::device, array.row_bytes() * array.rows() * array.slices(),
                              "the array allocated on " + sim::line_text(recorder.host.where()))
                    .allocation.address;
  const std::uint64_t handle = first_array_handle + runtime.arrays.made++;
  runtime.arrays.by_handle[handle] = array;
  host_store_value(recorder, arguments[0], handle);
}

void free_array(Runtime& runtime, const Arguments& arguments) {
  if (arguments[0] == 0) {
    return;
  }
  Recorder& recorder = runtime.recorder;
  Region& region = recorder.memory.to_free(runtime.arrays.at(arguments[0]).first, "cudaFree");
  recorder.synchronise_all();
  recorder.memory.release(region, recorder.host.where());
  runtime.arrays.by_handle.erase(arguments[0]);
}

void describe_array(Runtime& runtime, const Arguments& arguments) {
  const Array& array = runtime.arrays.at(arguments[3]);
  const auto give = [&](Address place, const auto& value) {
    if (place != 0) {
      host_store_value(runtime.recorder, place, value);
    }
  };
  give(arguments[0], array.format);
  give(arguments[1], array.extent);
  give(arguments[2], array.flags);
}

template <bool asynchronous>
void cuda_memcpy_3d(Runtime& runtime, const Arguments& arguments) {
  copy_box(runtime.recorder, runtime.arrays,
           host_load_value<cudaMemcpy3DParms>(runtime.recorder, arguments[0]), arguments[1],
           asynchronous);
}

// The older copies count bytes where cudaMemcpy3D counts elements.
void copy_array_bytes(Runtime& runtime, const Arguments& arguments) {
  auto box = arguments.as<cudaMemcpy3DParms>(0);
  const std::size_t texel_bytes = runtime.arrays
                                      .at(reinterpret_cast<std::uint64_t>(
                                          box.srcArray != nullptr ? box.srcArray : box.dstArray))
                                      .texel_bytes();
  for (std::size_t* bytes : {&box.extent.width, &box.srcPos.x, &box.dstPos.x}) {
    if (*bytes % texel_bytes != 0) {
      fail(FindingKind::misaligned,
           "This copy has a width or an offset of {} bytes, and the array's elements have {} each. "
           "Both count bytes here: multiply by the size of an element.",
           *bytes, texel_bytes);
    }
    *bytes /= texel_bytes;
  }
  copy_box(runtime.recorder, runtime.arrays, box, arguments[1], arguments.as<bool>(2));
}

// For the copies that go on from the end of one row to the start of the next.
void find_in_array(Runtime& runtime, const Arguments& arguments) {
  const Array& array = runtime.arrays.at(arguments[1]);
  host_store_value(runtime.recorder, arguments[0],
                   array.first + arguments[3] * array.row_bytes() + arguments[2]);
}

}  // namespace

std::vector<RuntimeCall> array_calls() {
  return {
      {"cudaMalloc3DArray", allocate_array},       {"cudaFreeArray", free_array},
      {"cudaArrayGetInfo", describe_array},        {"cudaMemcpy3D", cuda_memcpy_3d<false>},
      {"cudaMemcpy3DAsync", cuda_memcpy_3d<true>}, {"labrun_copy_array_bytes", copy_array_bytes},
      {"labrun_find_in_array", find_in_array},
  };
}

}  // namespace labrun::runtime
