// The graphs that `solve` has captured. Launching one adds its steps to the Plan.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <utility>

#include "runtime/recorder.h"

namespace labrun::runtime {

class Graphs {
 public:
  // What `solve` holds as a cudaGraph_t or a cudaGraphExec_t. A bad one is a Fault.
  using Handle = std::uint64_t;

  explicit Graphs(Recorder& recorder) : recorder_(recorder) {}

  Handle keep(Graph graph);
  std::size_t steps_in(Handle graph) const { return graph_of(graph)->size(); }
  Handle instantiate(Handle graph);
  void launch(Handle executable, StreamOrder::Handle stream);
  void destroy(Handle graph);
  void destroy_executable(Handle executable);

 private:
  struct Executable {
    std::shared_ptr<const Graph> graph;
    std::uint32_t number = 0;
    StreamOrder::Progress last_launch;  // A graph never runs beside itself.
  };

  const std::shared_ptr<const Graph>& graph_of(Handle graph) const;
  Executable& executable_of(Handle executable);
  StreamOrder::Handle stream_for(std::uint32_t branch, StreamOrder::Handle stream);

  Recorder& recorder_;
  std::map<Handle, std::shared_ptr<const Graph>> graphs_;
  std::map<Handle, Executable> executables_;
  std::uint32_t handles_made_ = 0;
  // By the number of the stream that a graph is launched in, and the branch. Every branch starts
  // from that stream and ends in it, so graphs can share them.
  std::map<std::pair<std::uint32_t, std::uint32_t>, StreamOrder::Handle> branch_streams_;
};

}  // namespace labrun::runtime
