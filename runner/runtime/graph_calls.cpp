// The runtime calls that capture streams into a graph, and launch it.
#include <driver_types.h>

#include "runtime/host_memory.h"
#include "runtime/runtime_calls.h"

namespace labrun::runtime {
namespace {

void begin_capture(Runtime& runtime, const Arguments& arguments) {
  runtime.recorder.begin_capture(arguments[0],
                                 arguments.as<int>(1) == cudaStreamCaptureModeRelaxed);
}

void end_capture(Runtime& runtime, const Arguments& arguments) {
  host_store_value(runtime.recorder, arguments[1],
                   runtime.graphs.keep(runtime.recorder.end_capture(arguments[0])));
}

void get_capture_status(Runtime& runtime, const Arguments& arguments) {
  host_store_value(runtime.recorder, arguments[1],
                   runtime.recorder.captures(arguments[0]) ? cudaStreamCaptureStatusActive
                                                           : cudaStreamCaptureStatusNone);
}

// No call that `solve` may make takes a node, so they are only counted.
void count_nodes(Runtime& runtime, const Arguments& arguments) {
  host_store_value(runtime.recorder, arguments[2], runtime.graphs.at(arguments[0]).nodes.size());
}

void instantiate(Runtime& runtime, const Arguments& arguments) {
  host_store_value(runtime.recorder, arguments[0], runtime.graphs.instantiate(arguments[1]));
}

void launch(Runtime& runtime, const Arguments& arguments) {
  runtime.graphs.launch(arguments[0], arguments[1]);
}

void destroy(Runtime& runtime, const Arguments& arguments) {
  runtime.graphs.destroy(arguments[0]);
}

void destroy_executable(Runtime& runtime, const Arguments& arguments) {
  runtime.graphs.destroy_executable(arguments[0]);
}

}  // namespace

std::vector<RuntimeCall> graph_calls() {
  return {
      {"cudaStreamBeginCapture", begin_capture},
      {"cudaStreamEndCapture", end_capture},
      {"cudaGraphInstantiateWithFlags", instantiate},
      {"cudaStreamIsCapturing", get_capture_status},
      {"cudaGraphGetNodes", count_nodes},
      {"cudaGraphLaunch", launch},
      {"cudaGraphDestroy", destroy},
      {"cudaGraphExecDestroy", destroy_executable},
  };
}

}  // namespace labrun::runtime
