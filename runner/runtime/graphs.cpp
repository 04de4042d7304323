#include "runtime/graphs.h"

#include <algorithm>
#include <vector>

#include "runtime/fault.h"
#include "runtime/limits.h"

namespace labrun::runtime {
namespace {

constexpr Graphs::Handle first_handle = 0x6700'0000;

Graphs::Handle next_handle(std::uint32_t& made, Limits limits) {
  if (limits == Limits::of_solve && made == max_steps) {
    fail(FindingKind::timeout,
         "`solve` has made {} graphs and is making another. Check that this loop ends; a graph "
         "is made once and launched many times.",
         max_steps);
  }
  return first_handle + made++;
}

// Kernels are checked as they run.
void require_memory(MemoryMap& memory, const Action& action) {
  if (const auto* copy = std::get_if<Copy>(&action)) {
    memory.holding(copy->from, extent_of(copy->bytes, copy->rows, copy->from_pitch),
                   "A copy in this graph reads");
    memory.holding(copy->to, extent_of(copy->bytes, copy->rows, copy->to_pitch),
                   "A copy in this graph writes");
  } else if (const auto* fill = std::get_if<Fill>(&action)) {
    memory.holding(fill->to, extent_of(fill->bytes, fill->rows, fill->pitch),
                   "A memset in this graph writes");
  }
}

std::size_t steps_in(const Graph& graph) {
  std::size_t steps = 0;
  for (const GraphNode& node : graph.nodes) {
    if (node.is_enabled) {
      steps += node.work.child ? steps_in(*node.work.child) : node.work.actions.size();
    }
  }
  return steps;
}

Graph& unshared(std::shared_ptr<Graph>& graph) {
  if (graph.use_count() > 1) {
    graph = std::make_shared<Graph>(*graph);
  }
  return *graph;
}

}  // namespace

std::shared_ptr<Graph>& Graphs::shared(Handle graph) {
  const auto found = graphs_.find(graph);
  if (found == graphs_.end() && recorder_.limits == Limits::none) {
    fail(FindingKind::bad_launch,
         "This graph or node was never made, or is already destroyed. A graph comes from "
         "cudaGraphCreate or cudaStreamEndCapture, and a node from a call that adds one.");
  }
  if (found == graphs_.end()) {
    fail(FindingKind::bad_launch,
         "This graph was never captured, or is already destroyed. Pass the one that "
         "cudaStreamEndCapture gave you.");
  }
  return found->second;
}

Graphs::Executable& Graphs::executable_of(Handle executable) {
  const auto found = executables_.find(executable);
  if (found == executables_.end()) {
    fail(FindingKind::bad_launch,
         "This graph was never instantiated, or is already destroyed. Call cudaGraphInstantiate "
         "before its first launch, and cudaGraphExecDestroy after its last.");
  }
  return found->second;
}

Graphs::Handle Graphs::keep(Graph graph) {
  const Handle handle = next_handle(handles_made_, recorder_.limits);
  graphs_[handle] = std::make_shared<Graph>(std::move(graph));
  return handle;
}

Graph& Graphs::edit(Handle graph) {
  Graph& edited = unshared(shared(graph));
  edited.order.clear();
  return edited;
}

std::shared_ptr<const Graph> Graphs::snapshot(Handle graph) {
  if (shared(graph)->order.empty()) {
    shared(graph)->sort();
  }
  return shared(graph);
}

void Graphs::destroy(Handle graph) {
  shared(graph);
  graphs_.erase(graph);
  shown_arguments.erase(shown_arguments.lower_bound(node_of(graph, 0)),
                        shown_arguments.lower_bound(node_of(graph + 1, 0)));
}

std::uint32_t Graphs::index_in(Handle graph, Handle node) {
  const auto index = static_cast<std::uint32_t>(node);
  const std::vector<GraphNode>& nodes = at(graph).nodes;
  if (graph_of_node(node) != graph || index >= nodes.size() || nodes[index].is_destroyed) {
    fail(FindingKind::bad_launch,
         "This node is not in this graph. Check that it was added before this call, and that the "
         "count of nodes fits the list.");
  }
  return index;
}

const GraphNode& Graphs::node_at(Handle node) {
  return at(graph_of_node(node)).nodes[index_in(graph_of_node(node), node)];
}

GraphNode& Graphs::edit_node(Handle node) {
  return edit(graph_of_node(node)).nodes[index_in(graph_of_node(node), node)];
}

Graphs::Handle Graphs::instantiate(Handle graph) {
  const Handle handle = next_handle(handles_made_, recorder_.limits);
  snapshot(graph);
  executables_[handle] = {shared(graph), graph, handles_made_};
  return handle;
}

Graph& Graphs::edit_executable(Handle executable) {
  return unshared(executable_of(executable).graph);
}

GraphNode& Graphs::edit_node_in(Handle executable, Handle node) {
  const auto index = static_cast<std::uint32_t>(node);
  std::vector<GraphNode>& nodes = edit_executable(executable).nodes;
  if (graph_of_node(node) != executable_of(executable).origin || index >= nodes.size() ||
      nodes[index].is_destroyed) {
    fail(FindingKind::bad_launch,
         "This node was not in the graph when cudaGraphInstantiate made this executable from it. "
         "Pass a node of that very graph.");
  }
  return nodes[index];
}

void Graphs::destroy_executable(Handle executable) {
  executable_of(executable);
  executables_.erase(executable);
}

StreamOrder::Handle Graphs::stream_for(std::uint32_t branch, StreamOrder::Handle stream) {
  if (branch == 0) {
    return stream;
  }
  StreamOrder::Handle& own = branch_streams_[{recorder_.order.number_of(stream), branch}];
  if (own == 0) {
    own = recorder_.order.create_stream(false);
  }
  return own;
}

// A stream whose work is all in `done`, so that it adds no order which the graph does not have.
StreamOrder::Handle Graphs::idle_branch(const StreamOrder::Progress& done,
                                        StreamOrder::Handle stream) {
  const auto is_done = [&](const auto& last) {
    return has_passed(done, {last.first, last.second});
  };
  for (std::uint32_t branch = 0;; ++branch) {
    const StreamOrder::Handle own = stream_for(branch, stream);
    if (std::ranges::all_of(recorder_.order.progress_of(own), is_done)) {
      return own;
    }
  }
}

StreamOrder::Progress Graphs::run(const GraphNode& node, const StreamOrder::Progress& start,
                                  StreamOrder::Handle stream) {
  const NodeWork& work = node.work;
  if (!node.is_enabled || work.type == cudaGraphNodeTypeEmpty) {
    return start;
  }
  if (work.child) {
    return run(*work.child, start, stream);
  }
  // A GPU replays the Plan of `solve`, and gets the branches that `solve` itself has captured.
  const StreamOrder::Handle branch = recorder_.limits == Limits::of_solve
                                         ? stream_for(node.branch, stream)
                                         : idle_branch(start, stream);
  recorder_.order.follow(start, branch);
  for (const Action& action : work.actions) {
    require_memory(recorder_.memory, action);
    recorder_.append(action, branch, node.where);
  }
  if (work.type == cudaGraphNodeTypeHost) {
    recorder_.begin_host_function(branch);
    call_host(work.host);
    recorder_.end_host_function();
  } else if (work.type == cudaGraphNodeTypeEventRecord) {
    recorder_.order.record(work.event, branch);
  } else if (work.type == cudaGraphNodeTypeWaitEvent) {
    recorder_.order.follow(recorder_.order.progress_at(work.event), branch);
  }
  return recorder_.order.progress_of(branch);
}

StreamOrder::Progress Graphs::run(const Graph& graph, const StreamOrder::Progress& start,
                                  StreamOrder::Handle stream) {
  std::vector<StreamOrder::Progress> ends(graph.nodes.size());
  StreamOrder::Progress end = start;
  for (const std::uint32_t index : graph.order) {
    StreamOrder::Progress before = start;
    for (const std::uint32_t earlier : graph.nodes[index].after) {
      merge(before, ends[earlier]);
    }
    ends[index] = run(graph.nodes[index], before, stream);
    merge(end, ends[index]);
  }
  return end;
}

void Graphs::launch(Handle executable, StreamOrder::Handle stream) {
  Executable& launched = executable_of(executable);
  if (recorder_.captures(stream)) {
    fail(FindingKind::bad_launch,
         "A graph cannot be launched in a stream that is being captured. Call "
         "cudaStreamEndCapture first.");
  }
  StreamOrder& order = recorder_.order;
  order.follow(launched.last_launch, stream);
  const StreamOrder::Progress start = order.progress_of(stream);
  recorder_.begin_graph(launched.number, stream, steps_in(*launched.graph));
  order.follow(run(*launched.graph, start, stream), stream);
  launched.last_launch = order.progress_of(stream);
}

}  // namespace labrun::runtime
