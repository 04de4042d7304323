// The runtime calls that launch kernels, ask about them, and order work with streams and events.
#include <driver_types.h>

#include "runtime/host_memory.h"
#include "runtime/runtime_calls.h"

namespace labrun::runtime {
namespace {

std::uint64_t begin_launch(Runtime& runtime, const Arguments& arguments) {
  return runtime.launcher.begin(
      {arguments[0], arguments.as<Dim3>(1), arguments.as<Dim3>(2), arguments.as<std::uint32_t>(3)});
}

void finish_launch(Runtime& runtime, const Arguments& arguments) {
  runtime.launcher.finish(arguments[1]);
}

std::uint64_t launch_kernel(Runtime& runtime, const Arguments& arguments) {
  LaunchRequest request{arguments[0], arguments.as<Dim3>(1), arguments.as<Dim3>(2), arguments[4],
                        arguments.as<int>(6) != 0};
  if (arguments[7] != 0) {
    request.cluster = host_load_value<Dim3>(runtime.recorder, arguments[7]);
  }
  return runtime.launcher.launch(request, arguments[3], arguments[5])
             ? cudaSuccess
             : cudaErrorInvalidConfiguration;
}

// The other attributes are hints that change no result.
std::uint64_t set_kernel_attribute(Runtime& runtime, const Arguments& arguments) {
  Kernel& kernel = runtime.launcher.kernel_at(arguments[0]);
  const int attribute = arguments.as<int>(1);
  const int value = arguments.as<int>(2);
  if (attribute == cudaFuncAttributeNonPortableClusterSizeAllowed) {
    kernel.allows_large_clusters = value != 0;
  } else if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize) {
    const int most = runtime.recorder.device.properties().shared_bytes_per_block_opt_in -
                     kernel.resources.static_shared_bytes;
    if (value < 0 || value > most) {
      runtime.recorder.note_failed_call(
          cudaErrorInvalidValue,
          fmt::format("This asks for {} bytes of dynamic shared memory, but this GPU can give a "
                      "block of `{}` at most {}. Use smaller tiles.",
                      value, sim::source_name(kernel.signature.name), most));
      return cudaErrorInvalidValue;
    }
    kernel.max_dynamic_shared_bytes = value;
  }
  return cudaSuccess;
}

void get_kernel_attributes(Runtime& runtime, const Arguments& arguments) {
  const Kernel& kernel = runtime.launcher.kernel_at(arguments[1]);
  const DeviceProperties& device = runtime.recorder.device.properties();
  cudaFuncAttributes attributes{};
  attributes.sharedSizeBytes = static_cast<std::size_t>(kernel.resources.static_shared_bytes);
  attributes.localSizeBytes = static_cast<std::size_t>(kernel.resources.stack_bytes);
  attributes.maxThreadsPerBlock = largest_block(device, kernel);
  attributes.numRegs = kernel.resources.registers;
  attributes.ptxVersion = device.architecture();
  attributes.binaryVersion = device.architecture();
  attributes.maxDynamicSharedSizeBytes = kernel.max_dynamic_shared_bytes;
  // Toolkits agree on the layout up to here.
  host_store(runtime.recorder, arguments[0],
             std::as_bytes(std::span(&attributes, 1))
                 .first(offsetof(cudaFuncAttributes, preferredShmemCarveout)));
}

void get_occupancy(Runtime& runtime, const Arguments& arguments) {
  host_store_value(runtime.recorder, arguments[0],
                   resident_blocks(runtime.recorder.device.properties(),
                                   runtime.launcher.kernel_at(arguments[1]), arguments.as<int>(2),
                                   arguments[3]));
}

void create_stream(Runtime& runtime, const Arguments& arguments) {
  const bool blocking = (arguments[1] & cudaStreamNonBlocking) == 0;
  host_store_value(runtime.recorder, arguments[0], runtime.recorder.order.create_stream(blocking));
  if (runtime.recorder.order.has_too_many_streams()) {
    runtime.recorder.memory.pass_limit(max_streams, "streams");
  }
}

void get_stream_flags(Runtime& runtime, const Arguments& arguments) {
  const StreamOrder& order = runtime.recorder.order;
  host_store_value<unsigned>(
      runtime.recorder, arguments[1],
      order.is_blocking(order.number_of(arguments[0])) ? cudaStreamDefault : cudaStreamNonBlocking);
}

void destroy_stream(Runtime& runtime, const Arguments& arguments) {
  runtime.recorder.order.destroy_stream(arguments[0]);
}

void create_event(Runtime& runtime, const Arguments& arguments) {
  host_store_value(runtime.recorder, arguments[0], runtime.recorder.order.create_event());
}

void destroy_event(Runtime& runtime, const Arguments& arguments) {
  runtime.recorder.order.destroy_event(arguments[0]);
}

void record_event(Runtime& runtime, const Arguments& arguments) {
  runtime.recorder.record(arguments[0], arguments[1]);
}

void wait_for_event(Runtime& runtime, const Arguments& arguments) {
  runtime.recorder.wait_for(arguments[1], arguments[0]);
}

void synchronise_device(Runtime& runtime, const Arguments&) {
  runtime.recorder.synchronise_all();
}

void synchronise_stream(Runtime& runtime, const Arguments& arguments) {
  runtime.recorder.synchronise_stream(arguments[0]);
}

void synchronise_event(Runtime& runtime, const Arguments& arguments) {
  runtime.recorder.synchronise_event(arguments[0]);
}

std::uint64_t query_stream(Runtime& runtime, const Arguments& arguments) {
  Recorder& recorder = runtime.recorder;
  if (!recorder.captures(arguments[0]) &&
      !recorder.query(recorder.order.progress_of(arguments[0]))) {
    return cudaErrorNotReady;
  }
  recorder.synchronise_stream(arguments[0]);
  return cudaSuccess;
}

std::uint64_t query_event(Runtime& runtime, const Arguments& arguments) {
  Recorder& recorder = runtime.recorder;
  if (!recorder.query(recorder.order.progress_at(arguments[0]))) {
    return cudaErrorNotReady;
  }
  recorder.synchronise_event(arguments[0]);
  return cudaSuccess;
}

void begin_host_function(Runtime& runtime, const Arguments& arguments) {
  runtime.recorder.begin_host_function(arguments[0]);
}

void end_host_function(Runtime& runtime, const Arguments&) {
  runtime.recorder.end_host_function();
}

}  // namespace

std::vector<RuntimeCall> execution_calls() {
  return {
      {"cudaGetParameterBufferV2", nullptr, begin_launch},
      {"cudaLaunchDeviceV2", finish_launch},
      {"labrun_launch", nullptr, launch_kernel},
      {"labrun_set_kernel_attribute", nullptr, set_kernel_attribute},
      {"cudaFuncGetAttributes", get_kernel_attributes},
      {"cudaOccupancyMaxActiveBlocksPerMultiprocessor", get_occupancy},
      {"cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags", get_occupancy},
      {"cudaStreamCreateWithFlags", create_stream},
      {"cudaStreamGetFlags", get_stream_flags},
      {"cudaStreamDestroy", destroy_stream},
      {"cudaEventCreateWithFlags", create_event},
      {"cudaEventDestroy", destroy_event},
      {"cudaEventRecord", record_event},
      {"cudaEventRecordWithFlags", record_event},
      {"cudaStreamWaitEvent", wait_for_event},
      {"cudaDeviceSynchronize", synchronise_device},
      {"cudaStreamSynchronize", synchronise_stream},
      {"cudaEventSynchronize", synchronise_event},
      {"cudaStreamQuery", nullptr, query_stream},
      {"cudaEventQuery", nullptr, query_event},
      {"labrun_begin_host_function", begin_host_function},
      {"labrun_end_host_function", end_host_function},
  };
}

}  // namespace labrun::runtime
