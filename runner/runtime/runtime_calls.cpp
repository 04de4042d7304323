#include "runtime/runtime_calls.h"

#include <string>

#include "runtime/fault.h"
#include "support/error.h"

namespace labrun::runtime {
namespace {

// NVRTC's own declaration of cudaMalloc, say, leads to __cudaCDP2Malloc.
std::string plain_name(std::string_view name) {
  constexpr std::string_view device_prefix = "__cudaCDP2";
  return name.starts_with(device_prefix) ? "cuda" + std::string(name.substr(device_prefix.size()))
                                         : std::string(name);
}

bool uses_cuda(std::string_view name) {
  return (name.starts_with("cuda") && !name.starts_with("cudaGetError")) ||
         name.starts_with("labrun_launch") || name == "labrun_begin_host_function";
}

using Calls = std::map<std::string_view, RuntimeCall>;

Calls with_families(Calls calls, std::initializer_list<std::vector<RuntimeCall>> families) {
  for (const std::vector<RuntimeCall>& family : families) {
    for (const RuntimeCall& call : family) {
      calls[call.name] = call;
    }
  }
  return calls;
}

const Calls& calls_under(Limits limits) {
  static const Calls of_solve = with_families(
      {}, {memory_calls(), execution_calls(), graph_calls(), library_calls(), tensor_map_calls()});
  if (limits == Limits::of_solve) {
    return of_solve;
  }
  static const Calls all =
      with_families(of_solve, {array_calls(), texture_calls(), graph_node_calls(),
                               graph_edge_calls(), library_kernel_calls()});
  return all;
}

}  // namespace

void dispatch(Runtime& runtime, sim::ExternalCall& call) {
  const std::string name = plain_name(call.name);
  const Calls& calls = calls_under(runtime.recorder.limits);
  const auto found = calls.find(name);
  if (found == calls.end()) {
    throw Unsupported(
        "Line {} calls `{}`, which labrun does not offer. That limit is labrun's, and no mistake "
        "in the file. docs/student/writing-solve.md lists the calls that it does.",
        runtime.recorder.host.where().line, sim::source_name(name));
  }
  if (const auto& function = runtime.recorder.host_function(); function && uses_cuda(name)) {
    fail<cudaErrorNotPermitted>(
        FindingKind::bad_launch,
        "This is a CUDA call inside the host function that {} launches, and CUDA allows none "
        "there. Make the call outside that function.",
        sim::line_text(function->where));
  }
  if (found->second.act != nullptr) {
    found->second.act(runtime, Arguments(call));
  } else if (found->second.answer != nullptr) {
    const std::uint64_t result = found->second.answer(runtime, Arguments(call));
    std::copy_n(reinterpret_cast<const std::byte*>(&result),
                std::min(sizeof result, call.result.size()), call.result.begin());
  }
}

}  // namespace labrun::runtime
