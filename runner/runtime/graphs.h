// The graphs that host code has captured or built. Launching one adds its steps to the Plan.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <utility>

#include "runtime/recorder.h"

namespace labrun::runtime {

class Graphs {
 public:
  // What host code holds as a cudaGraph_t, a cudaGraphExec_t or a cudaGraphNode_t. A bad one is a
  // Fault.
  using Handle = std::uint64_t;

  static Handle node_of(Handle graph, std::uint32_t index) { return graph << 32 | index; }
  static Handle graph_of_node(Handle node) { return node >> 32; }

  explicit Graphs(Recorder& recorder) : recorder_(recorder) {}

  Handle keep(Graph graph);
  const Graph& at(Handle graph) { return *shared(graph); }
  Graph& edit(Handle graph);
  // The graph as it is now, sorted. No later edit changes it.
  std::shared_ptr<const Graph> snapshot(Handle graph);
  void destroy(Handle graph);

  // A Fault unless the node is in this graph.
  std::uint32_t index_in(Handle graph, Handle node);
  const GraphNode& node_at(Handle node);
  GraphNode& edit_node(Handle node);

  Handle instantiate(Handle graph);
  void launch(Handle executable, StreamOrder::Handle stream);
  const Graph& executable_at(Handle executable) { return *executable_of(executable).graph; }
  Graph& edit_executable(Handle executable);
  // An executable's own copy of a node of the graph that it was instantiated from.
  GraphNode& edit_node_in(Handle executable, Handle node);
  void destroy_executable(Handle executable);

  // Calls the function of a host node. Only a whole program has any.
  std::function<void(HostCall)> call_host;
  // What cudaGraphKernelNodeGetParams has handed out, by the node.
  struct KernelArguments {
    std::vector<std::byte> bytes;
    std::vector<void*> pointers;
  };
  std::map<Handle, KernelArguments> shown_arguments;

 private:
  struct Executable {
    std::shared_ptr<Graph> graph;
    Handle origin = 0;
    std::uint32_t number = 0;
    StreamOrder::Progress last_launch;  // A graph never runs beside itself.
  };

  std::shared_ptr<Graph>& shared(Handle graph);
  Executable& executable_of(Handle executable);
  StreamOrder::Handle stream_for(std::uint32_t branch, StreamOrder::Handle stream);
  StreamOrder::Handle idle_branch(const StreamOrder::Progress& done, StreamOrder::Handle stream);
  // Each returns what is done at its end.
  StreamOrder::Progress run(const Graph& graph, const StreamOrder::Progress& start,
                            StreamOrder::Handle stream);
  StreamOrder::Progress run(const GraphNode& node, const StreamOrder::Progress& start,
                            StreamOrder::Handle stream);

  Recorder& recorder_;
  std::map<Handle, std::shared_ptr<Graph>> graphs_;  // An edit copies one that is shared.
  std::map<Handle, Executable> executables_;
  std::uint32_t handles_made_ = 0;
  // By the number of the stream that a graph is launched in, and the branch. Every branch starts
  // from that stream and ends in it, so graphs can share them.
  std::map<std::pair<std::uint32_t, std::uint32_t>, StreamOrder::Handle> branch_streams_;
};

}  // namespace labrun::runtime
