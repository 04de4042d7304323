// The calls by which the stand-ins for cuBLAS and cuRAND start their work, and report mistakes.

#include "runtime/fault.h"
#include "runtime/host_memory.h"
#include "runtime/runtime_calls.h"
#include "sim/library_kernel.h"
#include "support/error.h"

namespace labrun::runtime {
namespace {

void launch_library_kernel(Runtime& runtime, const Arguments& arguments) {
  Recorder& recorder = runtime.recorder;
  recorder.memory.expose_to_kernels();
  recorder.add(
      sim::library_launch(arguments.as<const char*>(0), arguments.as<sim::LibraryKernel>(2),
                          host_bytes(recorder, arguments[3], arguments[4])),
      arguments[1]);
}

// The library returns a status of its own, and leaves CUDA's last error as it is.
void report_bad_call(Runtime&, const Arguments& arguments) {
  fail<cudaSuccess>(FindingKind::bad_launch, "{}", arguments.as<const char*>(0));
}

void give_up_on_call(Runtime&, const Arguments& arguments) {
  throw Unsupported(arguments.as<const char*>(0));
}

}  // namespace

std::vector<RuntimeCall> library_kernel_calls() {
  return {
      {"labrun_launch_library", launch_library_kernel},
      {"labrun_report_bad_call", report_bad_call},
      {"labrun_give_up", give_up_on_call},
  };
}

}  // namespace labrun::runtime
