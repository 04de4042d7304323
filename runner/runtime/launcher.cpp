#include "runtime/launcher.h"

#include <driver_types.h>

#include <algorithm>

#include "runtime/fault.h"
#include "runtime/host_memory.h"

namespace labrun::runtime {
namespace {

// Far from any real address, and far enough apart for any kernel's arguments.
constexpr Address first_argument_buffer = Address{8} << 56;
constexpr Address argument_buffer_spacing = Address{1} << 20;

bool has_no_threads(const Launch& launch) {
  return launch.grid.count() == 0 || launch.block.count() == 0;
}

}  // namespace

Kernel& Launcher::kernel_at(Address pointer) {
  if (const auto known = kernels_.find(pointer); known != kernels_.end()) {
    return known->second;
  }
  const std::optional<sim::KernelSignature> signature = recorder_.host.kernel_at(pointer);
  if (!signature) {
    fail<cudaErrorInvalidDeviceFunction>(
        FindingKind::bad_launch,
        "This call needs a kernel, but what it was given is not a __global__ function.");
  }
  Kernel kernel{*signature};
  const auto resources = std::ranges::find(resources_, signature->name, &KernelResources::kernel);
  if (resources != resources_.end()) {
    kernel.resources = *resources;
  }
  kernel.max_dynamic_shared_bytes =
      std::max(0, recorder_.device.properties().shared_bytes_per_block -
                      kernel.resources.static_shared_bytes);
  return kernels_[pointer] = kernel;
}

Address Launcher::pointer_to(const std::string& name) const {
  const auto found = std::ranges::find_if(
      kernels_, [&](const auto& known) { return known.second.signature.name == name; });
  return found != kernels_.end() ? found->first : 0;
}

Address Launcher::begin(const LaunchRequest& request) {
  const Kernel& kernel = kernel_at(request.kernel);
  const DeviceProperties& device = recorder_.device.properties();
  Launch& launch = begun_.emplace_back(
      Launch{kernel.signature.name, request.grid, request.block,
             static_cast<std::uint32_t>(request.dynamic_shared_bytes),
             std::vector<std::byte>(kernel.signature.argument_bytes), request.cooperative});
  if (has_no_threads(launch)) {
    recorder_.note_failed_call(
        cudaErrorInvalidConfiguration,
        explain_empty_launch(sim::source_name(launch.kernel), launch.grid, launch.block));
  } else if (!recorder_.is_past_limit()) {
    check_launch(device, kernel, request.grid, request.block, request.dynamic_shared_bytes,
                 request.cooperative);
    launch.cluster = cluster_of(device, kernel, request.grid, request.cluster);
  }
  for (const auto& parameter : kernel.signature.parameters) {
    launch.argument_offsets.push_back(parameter.offset);
  }
  return first_argument_buffer + (begun_.size() - 1) * argument_buffer_spacing;
}

std::span<std::byte> Launcher::argument_bytes(Address address, std::size_t count) {
  const std::uint64_t index = (address - first_argument_buffer) / argument_buffer_spacing;
  const std::uint64_t offset = address % argument_buffer_spacing;
  if (index >= begun_.size() || offset + count > begun_[index].arguments.size()) {
    return {};
  }
  return std::span(begun_[index].arguments).subspan(offset, count);
}

bool Launcher::finish(StreamOrder::Handle stream) {
  if (begun_.empty()) {
    fail(FindingKind::bad_launch,
         "This launch names no kernel. Write it as kernel<<<blocks, threads>>>(...).");
  }
  Launch launch = std::move(begun_.back());
  begun_.pop_back();
  if (has_no_threads(launch)) {
    return false;
  }
  recorder_.memory.expose_to_kernels();
  recorder_.add(std::move(launch), stream);
  return true;
}

bool Launcher::launch(const LaunchRequest& request, Address pointers, StreamOrder::Handle stream) {
  const Address buffer = begin(request);
  for (const auto& parameter : kernel_at(request.kernel).signature.parameters) {
    const auto argument = host_load_value<Address>(recorder_, pointers);
    host_load(recorder_, argument, argument_bytes(buffer + parameter.offset, parameter.bytes));
    pointers += sizeof(Address);
  }
  return finish(stream);
}

}  // namespace labrun::runtime
