// The runtime calls that make and destroy texture and surface objects.
#include <algorithm>
#include <bit>

#include "runtime/device_attributes.h"
#include "runtime/fault.h"
#include "runtime/host_memory.h"
#include "runtime/runtime_calls.h"
#include "sim/ops/texture_object.h"
#include "support/error.h"

namespace labrun::runtime {
namespace {

using sim::TextureObject;

// Toolkits agree on the layout up to here.
constexpr std::size_t resource_bytes =
    offsetof(cudaResourceDesc, res) + sizeof(cudaResourceDesc::res.pitch2D);

cudaResourceDesc resource_at(Recorder& recorder, Address from) {
  cudaResourceDesc resource{};
  host_load(recorder, from, std::as_writable_bytes(std::span(&resource, 1)).first(resource_bytes));
  return resource;
}

TextureObject texels_in(Address first, const cudaChannelFormatDesc& format, cudaExtent size,
                        std::size_t pitch) {
  const auto side = [](std::size_t texels) {
    return static_cast<std::uint32_t>(std::clamp<std::size_t>(texels, 1, 1U << 31));
  };
  return {.first = first,
          .pitch = pitch,
          .size = {side(size.width), side(size.height), side(size.depth)},
          .channels = channels_in(format),
          .channel_bytes = static_cast<std::uint32_t>(format.x) / 8,
          .channel = static_cast<TextureObject::Channel>(format.f)};
}

// Whether its far end is inside too shows when a kernel reads there.
Address start_of_texture(Recorder& recorder, const void* pointer, std::size_t pitch) {
  const auto first = reinterpret_cast<Address>(pointer);
  if (recorder.host.owns(first)) {
    fail(FindingKind::host_access,
         "A texture reads device memory, but this points at the host's own. Allocate it with "
         "cudaMalloc or cudaMallocPitch, and copy with cudaMemcpy.");
  }
  recorder.memory.holding(first, 1, "This texture reads");
  const auto alignment = [&](cudaDeviceAttr attribute) {
    return static_cast<std::size_t>(
        device_attribute(recorder.device.properties(), attribute).value());
  };
  if (first % alignment(cudaDevAttrTextureAlignment) != 0 ||
      pitch % alignment(cudaDevAttrTexturePitchAlignment) != 0) {
    fail(FindingKind::misaligned,
         "A texture must start at a multiple of {} bytes, and its pitch must be a multiple of {}. "
         "Pass the pointer and the pitch just as cudaMalloc or cudaMallocPitch gave them.",
         alignment(cudaDevAttrTextureAlignment), alignment(cudaDevAttrTexturePitchAlignment));
  }
  return first;
}

TextureObject texels_of(Runtime& runtime, const cudaResourceDesc& resource) {
  if (resource.resType == cudaResourceTypeArray) {
    const Array& array =
        runtime.arrays.at(reinterpret_cast<std::uint64_t>(resource.res.array.array));
    return texels_in(array.first, array.format, array.extent, array.row_bytes());
  }
  if (resource.resType == cudaResourceTypeLinear) {
    const auto& linear = resource.res.linear;
    TextureObject texture =
        texels_in(start_of_texture(runtime.recorder, linear.devPtr, 0), linear.desc, {}, 0);
    texture.size[0] = static_cast<std::uint32_t>(linear.sizeInBytes / texture.texel_bytes());
    texture.is_linear_memory = true;
    return texture;
  }
  if (resource.resType != cudaResourceTypePitch2D) {
    fail(FindingKind::bad_launch,
         "This resType names no resource that exists here. Clear the cudaResourceDesc with = {{}}, "
         "and set resType to cudaResourceTypeArray, cudaResourceTypeLinear or "
         "cudaResourceTypePitch2D.");
  }
  const auto& pitched = resource.res.pitch2D;
  const TextureObject texture =
      texels_in(start_of_texture(runtime.recorder, pitched.devPtr, pitched.pitchInBytes),
                pitched.desc, {pitched.width, pitched.height, 1}, pitched.pitchInBytes);
  if (pitched.width == 0 || pitched.height == 0 ||
      pitched.width > texture.pitch / texture.texel_bytes()) {
    fail(FindingKind::out_of_bounds,
         "A texture of {} by {} elements cannot have a pitch of {} bytes. The width counts "
         "elements, and the pitch counts bytes.",
         pitched.width, pitched.height, texture.pitch);
  }
  return texture;
}

void set_reading(TextureObject& texture, const cudaTextureDesc& reading) {
  using Edge = TextureObject::Edge;
  if (reading.readMode == cudaReadModeNormalizedFloat && !texture.gives_floats()) {
    if (texture.channel_bytes == 4) {
      fail<cudaErrorInvalidNormSetting>(
          FindingKind::bad_launch,
          "Only integers of 8 or 16 bits can be read as normalised floats. Use "
          "cudaReadModeElementType.");
    }
    texture.scales_values = true;
  }
  if (texture.is_linear_memory) {
    texture.edges[0] = Edge::border;
    return;
  }
  texture.filters = reading.filterMode == cudaFilterModeLinear;
  if (texture.filters && !texture.gives_floats()) {
    fail<cudaErrorInvalidFilterSetting>(
        FindingKind::bad_launch,
        "Only a texture that gives floats can filter. Use cudaFilterModePoint, or read the "
        "integers with cudaReadModeNormalizedFloat.");
  }
  texture.scales_coordinates = reading.normalizedCoords != 0;
  for (std::size_t axis = 0; axis < texture.edges.size(); ++axis) {
    const auto edge = static_cast<Edge>(reading.addressMode[axis] & 3);
    texture.edges[axis] = texture.scales_coordinates || edge == Edge::border ? edge : Edge::clamp;
  }
  texture.border = std::bit_cast<decltype(texture.border)>(reading.borderColor);
}

void keep_object(Runtime& runtime, Address handle_place, const TextureObject& object,
                 const Arrays::Object& description) {
  Recorder& recorder = runtime.recorder;
  const std::string name =
      fmt::format("the {} object made on {}", description.is_surface ? "surface" : "texture",
                  sim::line_text(recorder.host.where()));
  const Address handle =
      recorder.memory.allocate(MemoryKind::device, sizeof object, name).allocation.address;
  recorder.memory.write(handle, std::as_bytes(std::span(&object, 1)));
  runtime.arrays.objects[handle] = description;
  host_store_value(recorder, handle_place, handle);
}

void create_texture(Runtime& runtime, const Arguments& arguments) {
  const cudaResourceDesc resource = resource_at(runtime.recorder, arguments[1]);
  const auto reading = host_load_value<cudaTextureDesc>(runtime.recorder, arguments[2]);
  if (arguments[3] != 0 || reading.sRGB != 0 || reading.seamlessCubemap != 0) {
    throw Unsupported(
        "labrun's textures have no resource views, no sRGB and no seamless cubemaps. If you meant "
        "none of these, clear the cudaTextureDesc with = {} before you fill it in.");
  }
  TextureObject texture = texels_of(runtime, resource);
  set_reading(texture, reading);
  keep_object(runtime, arguments[0], texture, {resource, reading});
}

void create_surface(Runtime& runtime, const Arguments& arguments) {
  const cudaResourceDesc resource = resource_at(runtime.recorder, arguments[1]);
  if (resource.resType != cudaResourceTypeArray) {
    fail(FindingKind::bad_launch,
         "A surface needs an array. Allocate one with cudaMallocArray and the flag "
         "cudaArraySurfaceLoadStore, and set resType to cudaResourceTypeArray.");
  }
  TextureObject surface = texels_of(runtime, resource);
  surface.mark = TextureObject::surface_mark;
  keep_object(runtime, arguments[0], surface, {.resource = resource, .is_surface = true});
}

const Arrays::Object& object_of(Runtime& runtime, Address handle) {
  const auto found = runtime.arrays.objects.find(handle);
  if (found == runtime.arrays.objects.end()) {
    fail(FindingKind::bad_launch,
         "This texture or surface object was never made, or is already destroyed. Destroy each "
         "one once, after its last use.");
  }
  return found->second;
}

void destroy_object(Runtime& runtime, const Arguments& arguments) {
  if (const Address handle = arguments[0]; handle != 0) {
    Recorder& recorder = runtime.recorder;
    object_of(runtime, handle);
    recorder.memory.release(recorder.memory.to_free(handle, "cudaFree"), recorder.host.where());
    runtime.arrays.objects.erase(handle);
  }
}

void get_resource(Runtime& runtime, const Arguments& arguments) {
  const cudaResourceDesc& resource = object_of(runtime, arguments[1]).resource;
  host_store(runtime.recorder, arguments[0],
             std::as_bytes(std::span(&resource, 1)).first(resource_bytes));
}

void get_reading(Runtime& runtime, const Arguments& arguments) {
  host_store_value(runtime.recorder, arguments[0], object_of(runtime, arguments[1]).reading);
}

}  // namespace

std::vector<RuntimeCall> texture_calls() {
  return {
      {"cudaCreateTextureObject", create_texture},
      {"cudaCreateSurfaceObject", create_surface},
      {"cudaDestroyTextureObject", destroy_object},
      {"cudaDestroySurfaceObject", destroy_object},
      {"cudaGetTextureObjectResourceDesc", get_resource},
      {"cudaGetSurfaceObjectResourceDesc", get_resource},
      {"cudaGetTextureObjectTextureDesc", get_reading},
  };
}

}  // namespace labrun::runtime
