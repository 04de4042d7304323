// The runtime calls that add nodes to a graph, and get and set what a node does.
#include <algorithm>
#include <cstring>

#include "runtime/fault.h"
#include "runtime/host_memory.h"
#include "runtime/runtime_calls.h"
#include "runtime/transfers.h"
#include "sim/library_kernel.h"
#include "support/error.h"

namespace labrun::runtime {
namespace {

// Each makes a node's work from the last argument of a call.
using WorkMaker = NodeWork (*)(Runtime&, std::uint64_t);

template <typename Value>
std::vector<std::byte> parameter_bytes(const Value& value) {
  const std::span bytes = std::as_bytes(std::span(&value, 1));
  return {bytes.begin(), bytes.end()};
}

NodeWork kernel_work(Runtime& runtime, Address parameters) {
  const auto kernel = host_load_value<cudaKernelNodeParams>(runtime.recorder, parameters);
  if (kernel.extra != nullptr) {
    throw Unsupported(
        "labrun takes a kernel node's arguments in `kernelParams`, and not in `extra`.");
  }
  const LaunchRequest request{reinterpret_cast<Address>(kernel.func),
                              {kernel.gridDim.x, kernel.gridDim.y, kernel.gridDim.z},
                              {kernel.blockDim.x, kernel.blockDim.y, kernel.blockDim.z},
                              kernel.sharedMemBytes};
  if (request.grid.count() == 0 || request.block.count() == 0) {
    fail(FindingKind::bad_launch,
         "This node has no threads. Set its gridDim and its blockDim, each to at least 1 in x, y "
         "and z.");
  }
  return {cudaGraphNodeTypeKernel, runtime.recorder.actions_of([&](StreamOrder::Handle stream) {
            runtime.launcher.launch(request, reinterpret_cast<Address>(kernel.kernelParams),
                                    stream);
          })};
}

NodeWork copy_work(Runtime& runtime, Address parameters) {
  const auto box = host_load_value<cudaMemcpy3DParms>(runtime.recorder, parameters);
  return {cudaGraphNodeTypeMemcpy, runtime.recorder.actions_of([&](StreamOrder::Handle stream) {
            copy_box(runtime.recorder, runtime.arrays, box, stream, true);
          }),
          parameter_bytes(box)};
}

// A Fill has a value of one byte.
void fill_with_elements(const void* arguments, sim::OperandFinder find, void* finder) {
  const auto& set = *static_cast<const cudaMemsetParams*>(arguments);
  for (std::size_t row = 0; row < set.height; ++row) {
    const sim::LibraryOperand operand{"dst",
                                      reinterpret_cast<Address>(set.dst) + row * set.pitch,
                                      set.elementSize,
                                      set.width,
                                      1,
                                      0,
                                      true};
    auto* const bytes = static_cast<std::byte*>(find(finder, &operand));
    if (bytes == nullptr) {
      return;
    }
    for (std::size_t index = 0; index < set.width; ++index) {
      std::memcpy(bytes + index * set.elementSize, &set.value, set.elementSize);
    }
  }
}

NodeWork memset_work(Runtime& runtime, Address parameters) {
  const auto set = host_load_value<cudaMemsetParams>(runtime.recorder, parameters);
  if ((set.elementSize != 1 && set.elementSize != 2 && set.elementSize != 4) || set.width == 0 ||
      set.height == 0) {
    fail(FindingKind::bad_launch,
         "A memset node needs an elementSize of 1, 2 or 4, a width in elements, and a height of at "
         "least 1. This one has {}, {} and {}.",
         set.elementSize, set.width, set.height);
  }
  const auto byte = static_cast<std::uint8_t>(set.value);
  NodeWork work{
      cudaGraphNodeTypeMemset, runtime.recorder.actions_of([&](StreamOrder::Handle stream) {
        fill(runtime.recorder,
             {reinterpret_cast<Address>(set.dst), byte,
              extent_of(set.elementSize, set.width, set.elementSize), set.height, set.pitch},
             stream, true);
      }),
      parameter_bytes(set)};
  if ((set.value ^ byte * 0x0101'0101U) << (32 - 8 * set.elementSize) != 0) {
    work.actions = {sim::library_launch("A memset node", fill_with_elements, work.parameters)};
  }
  return work;
}

NodeWork host_work(Runtime& runtime, Address parameters) {
  const auto call = host_load_value<HostCall>(runtime.recorder, parameters);
  if (call.function == 0) {
    fail(FindingKind::bad_launch, "This host node has no function. Set its `fn`.");
  }
  return {.type = cudaGraphNodeTypeHost, .host = call};
}

NodeWork child_work(Runtime& runtime, Graphs::Handle graph) {
  return {.type = cudaGraphNodeTypeGraph, .child = runtime.graphs.snapshot(graph)};
}

NodeWork empty_work(Runtime&, std::uint64_t) {
  return {};
}

template <cudaGraphNodeType type>
NodeWork event_work(Runtime& runtime, StreamOrder::Handle event) {
  runtime.recorder.order.progress_at(event);  // The event must exist.
  return {.type = type, .event = event};
}

void add_node(Runtime& runtime, const Arguments& arguments, NodeWork work) {
  const Graphs::Handle graph = arguments[1];
  GraphNode node{std::move(work), {}, runtime.recorder.host.where()};
  for (std::size_t index = 0; index < arguments[3]; ++index) {
    const auto earlier = host_load_value<Graphs::Handle>(
        runtime.recorder, arguments[2] + index * sizeof(Graphs::Handle));
    if (std::ranges::count(node.after, runtime.graphs.index_in(graph, earlier)) != 0) {
      fail(FindingKind::bad_launch, "This list of dependencies names a node twice. Name it once.");
    }
    node.after.push_back(runtime.graphs.index_in(graph, earlier));
  }
  std::vector<GraphNode>& nodes = runtime.graphs.edit(graph).nodes;
  host_store_value(runtime.recorder, arguments[0],
                   Graphs::node_of(graph, static_cast<std::uint32_t>(nodes.size())));
  nodes.push_back(std::move(node));
}

void require_type(const GraphNode& node, cudaGraphNodeType type) {
  if (node.work.type != type) {
    fail(FindingKind::bad_launch,
         "This call is for another type of node than the one from {}. cudaGraphNodeGetType tells "
         "which type a node has.",
         sim::line_text(node.where));
  }
}

void replace_work(GraphNode& node, NodeWork work) {
  require_type(node, work.type);
  node.work = std::move(work);
}

template <WorkMaker make>
void add(Runtime& runtime, const Arguments& arguments) {
  add_node(runtime, arguments, make(runtime, arguments[4]));
}

template <WorkMaker make>
void set_in_graph(Runtime& runtime, const Arguments& arguments) {
  NodeWork work = make(runtime, arguments[1]);
  replace_work(runtime.graphs.edit_node(arguments[0]), std::move(work));
}

template <WorkMaker make>
void set_in_executable(Runtime& runtime, const Arguments& arguments) {
  NodeWork work = make(runtime, arguments[2]);
  replace_work(runtime.graphs.edit_node_in(arguments[0], arguments[1]), std::move(work));
}

void get_kernel_parameters(Runtime& runtime, const Arguments& arguments) {
  const GraphNode& node = runtime.graphs.node_at(arguments[0]);
  require_type(node, cudaGraphNodeTypeKernel);
  const auto& launch = std::get<Launch>(node.work.actions.at(0));
  Graphs::KernelArguments& shown = runtime.graphs.shown_arguments[arguments[0]];
  shown.bytes = launch.arguments;
  shown.pointers.clear();
  for (const std::uint32_t offset : launch.argument_offsets) {
    shown.pointers.push_back(&shown.bytes[offset]);
  }
  const cudaKernelNodeParams kernel{
      reinterpret_cast<void*>(runtime.launcher.pointer_to(launch.kernel)),
      {launch.grid.x, launch.grid.y, launch.grid.z},
      {launch.block.x, launch.block.y, launch.block.z},
      launch.dynamic_shared_bytes,
      shown.pointers.data(),
      nullptr};
  host_store_value(runtime.recorder, arguments[1], kernel);
}

template <cudaGraphNodeType type>
void get_parameters(Runtime& runtime, const Arguments& arguments) {
  const GraphNode& node = runtime.graphs.node_at(arguments[0]);
  require_type(node, type);
  if (type != cudaGraphNodeTypeHost && node.work.parameters.empty()) {
    throw Unsupported(
        "labrun does not keep the parameters of a copy or a memset that was captured.");
  }
  host_store(
      runtime.recorder, arguments[1],
      type == cudaGraphNodeTypeHost ? parameter_bytes(node.work.host) : node.work.parameters);
}

void get_node_type(Runtime& runtime, const Arguments& arguments) {
  host_store_value(runtime.recorder, arguments[1], runtime.graphs.node_at(arguments[0]).work.type);
}

void set_enabled(Runtime& runtime, const Arguments& arguments) {
  runtime.graphs.edit_node_in(arguments[0], arguments[1]).is_enabled = arguments[2] != 0;
}

void get_enabled(Runtime& runtime, const Arguments& arguments) {
  host_store_value<unsigned>(
      runtime.recorder, arguments[2],
      runtime.graphs.edit_node_in(arguments[0], arguments[1]).is_enabled ? 1 : 0);
}

void capture_host_function(Runtime& runtime, const Arguments& arguments) {
  runtime.recorder.capture_host_function({arguments[1], arguments[2]}, arguments[0]);
}

}  // namespace

std::vector<RuntimeCall> graph_node_calls() {
  return {
      {"cudaGraphAddKernelNode", add<kernel_work>},
      {"cudaGraphAddMemcpyNode", add<copy_work>},
      {"cudaGraphAddMemsetNode", add<memset_work>},
      {"cudaGraphAddHostNode", add<host_work>},
      {"cudaGraphAddChildGraphNode", add<child_work>},
      {"cudaGraphAddEmptyNode", add<empty_work>},
      {"cudaGraphAddEventRecordNode", add<event_work<cudaGraphNodeTypeEventRecord>>},
      {"cudaGraphAddEventWaitNode", add<event_work<cudaGraphNodeTypeWaitEvent>>},
      {"cudaGraphKernelNodeSetParams", set_in_graph<kernel_work>},
      {"cudaGraphMemcpyNodeSetParams", set_in_graph<copy_work>},
      {"cudaGraphMemsetNodeSetParams", set_in_graph<memset_work>},
      {"cudaGraphHostNodeSetParams", set_in_graph<host_work>},
      {"cudaGraphExecKernelNodeSetParams", set_in_executable<kernel_work>},
      {"cudaGraphExecMemcpyNodeSetParams", set_in_executable<copy_work>},
      {"cudaGraphExecMemsetNodeSetParams", set_in_executable<memset_work>},
      {"cudaGraphExecHostNodeSetParams", set_in_executable<host_work>},
      {"cudaGraphExecChildGraphNodeSetParams", set_in_executable<child_work>},
      {"cudaGraphKernelNodeGetParams", get_kernel_parameters},
      {"cudaGraphMemcpyNodeGetParams", get_parameters<cudaGraphNodeTypeMemcpy>},
      {"cudaGraphMemsetNodeGetParams", get_parameters<cudaGraphNodeTypeMemset>},
      {"cudaGraphHostNodeGetParams", get_parameters<cudaGraphNodeTypeHost>},
      {"cudaGraphNodeGetType", get_node_type},
      {"cudaGraphNodeSetEnabled", set_enabled},
      {"cudaGraphNodeGetEnabled", get_enabled},
      {"labrun_capture_host_call", capture_host_function},
  };
}

}  // namespace labrun::runtime
