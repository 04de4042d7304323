// The runtime calls that allocate, free, pin, copy and fill memory.
#include <driver_types.h>

#include "runtime/fault.h"
#include "runtime/host_memory.h"
#include "runtime/memory_order.h"
#include "runtime/runtime_calls.h"
#include "runtime/transfers.h"
#include "support/error.h"

namespace labrun::runtime {
namespace {

Address allocate(Recorder& recorder, MemoryKind memory, std::size_t bytes) {
  if (bytes == 0) {
    return 0;
  }
  const std::string name = "the memory allocated on " + sim::line_text(recorder.host.where());
  return recorder.memory.allocate(memory, bytes, name).allocation.address;
}

Address allocate_through(Runtime& runtime, MemoryKind memory, const Arguments& arguments) {
  const Region* target = runtime.recorder.memory.near(arguments[0]);
  if (!runtime.recorder.host.owns(arguments[0]) &&
      (target == nullptr || target->memory() == MemoryKind::device)) {
    fail(FindingKind::host_access,
         "This call stores the new pointer through its first argument, which must be the address "
         "of a pointer on the host. Write it with an &, as in cudaMalloc(&pointer, bytes).");
  }
  const Address address = allocate(runtime.recorder, memory, arguments[1]);
  host_store_value(runtime.recorder, arguments[0], address);
  return address;
}

template <MemoryKind memory>
void cuda_malloc(Runtime& runtime, const Arguments& arguments) {
  runtime.recorder.forbid_in_capture("An allocation");
  allocate_through(runtime, memory, arguments);
}

void cuda_malloc_async(Runtime& runtime, const Arguments& arguments) {
  Recorder& recorder = runtime.recorder;
  const Address address = allocate_through(runtime, MemoryKind::device, arguments);
  if (address != 0 && !recorder.captures(arguments[2])) {
    recorder.memory.near(address)->allocated_at = recorder.order.mark(arguments[2]);
  }
}

std::uint64_t c_malloc(Runtime& runtime, const Arguments& arguments) {
  return allocate(runtime.recorder, MemoryKind::pageable, arguments[0]);
}

std::uint64_t c_calloc(Runtime& runtime, const Arguments& arguments) {
  std::size_t bytes = 0;
  if (__builtin_mul_overflow(arguments[0], arguments[1], &bytes)) {
    bytes = SIZE_MAX;
  }
  const Address address = allocate(runtime.recorder, MemoryKind::pageable, bytes);
  if (bytes > 0 && !runtime.recorder.memory.is_out_of_room()) {
    runtime.recorder.memory.write(address, std::vector<std::byte>(bytes));
  }
  return address;
}

void release(Recorder& recorder, Region& region) {
  if (region.memory() != MemoryKind::pageable || region.used_by_steps) {
    recorder.run_pending();
  }
  recorder.memory.release(region, recorder.host.where());
}

void free_and_wait(Recorder& recorder, Address pointer, std::string_view call) {
  if (pointer == 0) {
    return;
  }
  Region& region = recorder.memory.to_free(pointer, call);
  recorder.forbid_in_capture(call);
  if (region.allocated_at) {
    require_unused(region, recorder.order.host(), false);
  } else {
    recorder.order.synchronise_all();
  }
  release(recorder, region);
}

void cuda_free(Runtime& runtime, const Arguments& arguments) {
  free_and_wait(runtime.recorder, arguments[0], "cudaFree");
}

// What a graph allocates and frees must last for all its launches, so it is simply kept.
void cuda_free_async(Runtime& runtime, const Arguments& arguments) {
  Recorder& recorder = runtime.recorder;
  if (arguments[0] != 0 && !recorder.captures(arguments[1])) {
    Region& region = recorder.memory.to_free(arguments[0], "cudaFree");
    require_unused(region, recorder.order.progress_of(arguments[1]), true);
    release(recorder, region);
  }
}

void cuda_free_host(Runtime& runtime, const Arguments& arguments) {
  free_and_wait(runtime.recorder, arguments[0], "cudaFreeHost");
}

void c_free(Runtime& runtime, const Arguments& arguments) {
  if (arguments[0] != 0) {
    release(runtime.recorder, runtime.recorder.memory.to_free(arguments[0], "free"));
  }
}

std::uint64_t c_realloc(Runtime& runtime, const Arguments& arguments) {
  Recorder& recorder = runtime.recorder;
  const Address larger = allocate(recorder, MemoryKind::pageable, arguments[1]);
  if (arguments[0] != 0 && larger != 0) {
    const std::size_t had = recorder.memory.to_free(arguments[0], "free").allocation.buffer.bytes;
    host_store(recorder, larger, host_bytes(recorder, arguments[0], std::min(had, arguments[1])));
  }
  c_free(runtime, arguments);
  return larger;
}

std::uint64_t memory_type(Runtime& runtime, const Arguments& arguments) {
  const Region* region = runtime.recorder.memory.near(arguments[0]);
  if (region == nullptr || runtime.recorder.host.owns(arguments[0]) || region->is_freed() ||
      region->memory() == MemoryKind::pageable) {
    return cudaMemoryTypeUnregistered;
  }
  if (region->memory() == MemoryKind::device) {
    return cudaMemoryTypeDevice;
  }
  return region->memory() == MemoryKind::pinned ? cudaMemoryTypeHost : cudaMemoryTypeManaged;
}

void pin(Runtime& runtime, const Arguments& arguments) {
  Recorder& recorder = runtime.recorder;
  if (runtime.recorder.host.owns(arguments[0])) {
    throw Unsupported(
        "Line {} pins a variable of `solve`, and labrun can pin only a buffer: an argument, or "
        "memory from malloc. Pass the pointer itself, with no & before it.",
        recorder.host.where().line);
  }
  recorder.run_pending();
  recorder.memory.pin(arguments[0], arguments[1], recorder.host.where());
}

void unpin(Runtime& runtime, const Arguments& arguments) {
  runtime.recorder.synchronise_all();
  runtime.recorder.memory.unpin(arguments[0]);
}

void cuda_prefetch(Runtime& runtime, const Arguments& arguments) {
  const int place = arguments.as<int>(2);
  if (place == cudaMemLocationTypeInvalid ||
      (place == cudaMemLocationTypeDevice && arguments.as<int>(3) != 0)) {
    fail(FindingKind::bad_launch,
         "This prefetch goes to a place that does not exist. For the GPU, set the location's type "
         "to cudaMemLocationTypeDevice, and take its id from cudaGetDevice.");
  }
  prefetch(runtime.recorder, {arguments[0], arguments[1], place != cudaMemLocationTypeDevice},
           arguments[4]);
}

// The calls that are not asynchronous have no stream, and a missing argument reads as 0.
template <bool asynchronous>
void cuda_memcpy(Runtime& runtime, const Arguments& arguments) {
  copy(runtime.recorder, {.to = arguments[0], .from = arguments[1], .bytes = arguments[2]},
       arguments.as<int>(3), arguments[4], asynchronous);
}

template <bool asynchronous>
void cuda_memcpy_2d(Runtime& runtime, const Arguments& arguments) {
  copy(runtime.recorder,
       {.to = arguments[0],
        .from = arguments[2],
        .bytes = arguments[4],
        .rows = arguments[5],
        .to_pitch = arguments[1],
        .from_pitch = arguments[3]},
       arguments.as<int>(6), arguments[7], asynchronous);
}

template <bool asynchronous>
void cuda_memset(Runtime& runtime, const Arguments& arguments) {
  fill(runtime.recorder,
       {.to = arguments[0], .value = arguments.as<std::uint8_t>(1), .bytes = arguments[2]},
       arguments[3], asynchronous);
}

template <bool asynchronous>
void cuda_memset_2d(Runtime& runtime, const Arguments& arguments) {
  fill(runtime.recorder,
       {.to = arguments[0],
        .value = arguments.as<std::uint8_t>(2),
        .bytes = arguments[3],
        .rows = arguments[4],
        .pitch = arguments[1]},
       arguments[5], asynchronous);
}

void find_symbol(Runtime& runtime, const Arguments& arguments) {
  Recorder& recorder = runtime.recorder;
  const Region* region = recorder.memory.near(arguments[2]);  // Host code shares a managed one.
  if (const std::optional<std::string> name = recorder.host.variable_at(arguments[2])) {
    const std::optional<Allocation> symbol = recorder.device.symbol(*name);
    if (!symbol) {
      throw Unsupported(
          "No kernel uses the variable `{}`, so the compiler left it out and nothing can be copied "
          "to or from it. Use it in a kernel, or remove the copy.",
          sim::source_name(*name));
    }
    region = &recorder.memory.adopt(*symbol, Owner::module);
  }
  if (region == nullptr || region->owner != Owner::module) {
    fail<cudaErrorInvalidSymbol>(
        FindingKind::host_access,
        "This call needs a __device__ or __constant__ variable. Pass the variable itself, with no "
        "& and no quotes; for memory from cudaMalloc, use cudaMemcpy.");
  }
  host_store_value(recorder, arguments[0], region->allocation.address);
  host_store_value(recorder, arguments[1], region->allocation.buffer.bytes);
}

void memory_sizes(Runtime& runtime, const Arguments& arguments) {
  const std::uint64_t bytes = runtime.recorder.device.properties().memory_bytes;
  host_store_value(runtime.recorder, arguments[0], bytes);
  host_store_value(runtime.recorder, arguments[1], bytes);
}

}  // namespace

std::vector<RuntimeCall> memory_calls() {
  return {
      {"cudaMalloc", cuda_malloc<MemoryKind::device>},
      {"labrun_malloc_async", cuda_malloc_async},
      {"cudaMallocManaged", cuda_malloc<MemoryKind::managed>},
      {"cudaHostAlloc", cuda_malloc<MemoryKind::pinned>},
      {"malloc", nullptr, c_malloc},
      {"calloc", nullptr, c_calloc},
      {"realloc", nullptr, c_realloc},
      {"labrun_memory_type", nullptr, memory_type},
      {"cudaFree", cuda_free},
      {"cudaFreeAsync", cuda_free_async},
      {"cudaFreeHost", cuda_free_host},
      {"free", c_free},
      {"cudaHostRegister", pin},
      {"cudaHostUnregister", unpin},
      {"labrun_prefetch", cuda_prefetch},
      {"cudaMemcpy", cuda_memcpy<false>},
      {"cudaMemcpyAsync", cuda_memcpy<true>},
      {"cudaMemcpy2D", cuda_memcpy_2d<false>},
      {"cudaMemcpy2DAsync", cuda_memcpy_2d<true>},
      {"cudaMemset", cuda_memset<false>},
      {"cudaMemsetAsync", cuda_memset<true>},
      {"cudaMemset2D", cuda_memset_2d<false>},
      {"cudaMemset2DAsync", cuda_memset_2d<true>},
      {"cudaMemGetInfo", memory_sizes},
      {"labrun_symbol", find_symbol},
  };
}

}  // namespace labrun::runtime
