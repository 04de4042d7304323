// Knows the module's kernels, and turns launches of them into steps.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "runtime/launch_rules.h"
#include "runtime/recorder.h"

namespace labrun::runtime {

struct LaunchRequest {
  Address kernel = 0;  // A function pointer of the host thread.
  Dim3 grid;
  Dim3 block;
  std::uint64_t dynamic_shared_bytes = 0;
  bool cooperative = false;
  std::optional<Dim3> cluster;  // From cudaLaunchKernelEx.
};

class Launcher {
 public:
  Launcher(Recorder& recorder, std::span<const KernelResources> resources)
      : recorder_(recorder), resources_(resources) {}

  // A Fault if the pointer is not to a kernel.
  Kernel& kernel_at(Address pointer);
  // That of a kernel which has been asked for; otherwise 0.
  Address pointer_to(const std::string& name) const;

  // NVRTC makes three parts of a <<<>>>: it asks for a buffer, stores the kernel's arguments in it,
  // and then launches. Working out an argument may launch other kernels in between.
  Address begin(const LaunchRequest& request);
  bool finish(StreamOrder::Handle stream);  // False for a launch of no threads.

  // The part of such a buffer at `address`; empty if the range is in none.
  std::span<std::byte> argument_bytes(Address address, std::size_t count);

  // For cudaLaunchKernel, which takes an array of pointers to the arguments.
  bool launch(const LaunchRequest& request, Address pointers, StreamOrder::Handle stream);

 private:
  Recorder& recorder_;
  std::span<const KernelResources> resources_;
  std::map<Address, Kernel> kernels_;
  std::vector<Launch> begun_;
};

}  // namespace labrun::runtime
