// The runtime calls about the shape of a graph: which nodes it has, and which wait for which.
#include <algorithm>
#include <array>
#include <fstream>

#include "runtime/fault.h"
#include "runtime/host_memory.h"
#include "runtime/runtime_calls.h"

namespace labrun::runtime {
namespace {

using Indices = std::vector<std::uint32_t>;

// With no list, the caller asks for the count. With one, the count says how long the list is.
void give_nodes(Recorder& recorder, Graphs::Handle graph, const Indices& nodes, Address list,
                Address count) {
  const std::size_t room = list != 0 ? host_load_value<std::size_t>(recorder, count) : 0;
  for (std::size_t index = 0; index < room; ++index) {
    host_store_value(recorder, list + index * sizeof(Graphs::Handle),
                     index < nodes.size() ? Graphs::node_of(graph, nodes[index]) : 0);
  }
  host_store_value(recorder, count, list != 0 ? std::min(room, nodes.size()) : nodes.size());
}

void create_graph(Runtime& runtime, const Arguments& arguments) {
  host_store_value(runtime.recorder, arguments[0], runtime.graphs.keep({}));
}

void clone_graph(Runtime& runtime, const Arguments& arguments) {
  host_store_value(runtime.recorder, arguments[0],
                   runtime.graphs.keep({runtime.graphs.at(arguments[1]).nodes, arguments[1]}));
}

void find_in_clone(Runtime& runtime, const Arguments& arguments) {
  const Graphs::Handle clone = arguments[2];
  const bool is_its_clone =
      runtime.graphs.at(clone).cloned_from == Graphs::graph_of_node(arguments[1]);
  const Graphs::Handle node =
      is_its_clone ? Graphs::node_of(clone, arguments.as<std::uint32_t>(1)) : 0;
  runtime.graphs.index_in(clone, node);
  host_store_value(runtime.recorder, arguments[0], node);
}

template <bool only_roots>
void get_nodes(Runtime& runtime, const Arguments& arguments) {
  const Graph& graph = runtime.graphs.at(arguments[0]);
  Indices nodes = graph.live_nodes();
  std::erase_if(nodes,
                [&](std::uint32_t node) { return only_roots && !graph.nodes[node].after.empty(); });
  give_nodes(runtime.recorder, arguments[0], nodes, arguments[1], arguments[2]);
}

void get_edges(Runtime& runtime, const Arguments& arguments) {
  const Graph& graph = runtime.graphs.at(arguments[0]);
  Indices from;
  Indices to;
  for (const std::uint32_t node : graph.live_nodes()) {
    from.insert(from.end(), graph.nodes[node].after.begin(), graph.nodes[node].after.end());
    to.resize(from.size(), node);
  }
  give_nodes(runtime.recorder, arguments[0], from, arguments[1], arguments[3]);
  give_nodes(runtime.recorder, arguments[0], to, arguments[2], arguments[3]);
}

void get_dependencies(Runtime& runtime, const Arguments& arguments) {
  give_nodes(runtime.recorder, Graphs::graph_of_node(arguments[0]),
             runtime.graphs.node_at(arguments[0]).after, arguments[1], arguments[2]);
}

void get_dependents(Runtime& runtime, const Arguments& arguments) {
  const Graphs::Handle handle = Graphs::graph_of_node(arguments[0]);
  const std::uint32_t own = runtime.graphs.index_in(handle, arguments[0]);
  const Graph& graph = runtime.graphs.at(handle);
  Indices nodes = graph.live_nodes();
  std::erase_if(nodes, [&](std::uint32_t node) {
    return std::ranges::count(graph.nodes[node].after, own) == 0;
  });
  give_nodes(runtime.recorder, handle, nodes, arguments[1], arguments[2]);
}

template <bool adds>
void change_edges(Runtime& runtime, const Arguments& arguments) {
  for (std::size_t edge = 0; edge < arguments[3]; ++edge) {
    const auto end_in = [&](Address list) {
      return runtime.graphs.index_in(
          arguments[0],
          host_load_value<Graphs::Handle>(runtime.recorder, list + edge * sizeof(Graphs::Handle)));
    };
    const std::uint32_t from = end_in(arguments[1]);
    Indices& after = runtime.graphs.edit(arguments[0]).nodes[end_in(arguments[2])].after;
    if ((std::ranges::count(after, from) != 0) == adds) {
      fail(FindingKind::bad_launch,
           "The graph {}. Check the order: `from` is the node that runs first.",
           adds ? "has this dependency already" : "does not have this dependency");
    }
    if (adds) {
      after.push_back(from);
    } else {
      std::erase(after, from);
    }
  }
}

void destroy_node(Runtime& runtime, const Arguments& arguments) {
  runtime.graphs.edit_node(arguments[0]) = {.is_destroyed = true};
  for (GraphNode& node : runtime.graphs.edit(Graphs::graph_of_node(arguments[0])).nodes) {
    std::erase(node.after, arguments.as<std::uint32_t>(0));
  }
}

// For Graphviz. It shows the same nodes and edges as CUDA's file, with labels of its own.
void draw_graph(Runtime& runtime, const Arguments& arguments) {
  // In the order of cudaGraphNodeType.
  constexpr std::array types{"kernel", "memcpy", "memset",     "host",
                             "graph",  "empty",  "event wait", "event record"};
  const Graph& graph = runtime.graphs.at(arguments[0]);
  std::string text = "digraph dot {\n";
  for (const std::uint32_t index : graph.live_nodes()) {
    const GraphNode& node = graph.nodes[index];
    text += fmt::format("  {} [label=\"{}, line {}\"];\n", index, types.at(node.work.type),
                        node.where.line);
    for (const std::uint32_t earlier : node.after) {
      text += fmt::format("  {} -> {};\n", earlier, index);
    }
  }
  std::ofstream file(arguments.as<const char*>(1));
  if (!(file << text << "}\n" << std::flush)) {
    fail(FindingKind::warning, "The graph's file cannot be written. Check that its folder exists.");
  }
}

// Nodes are paired in the order of their making. `blamed` is then a node of `next`, if any is.
cudaGraphExecUpdateResult compare_shapes(const Graph& old, const Graph& next,
                                         std::optional<std::uint32_t>& blamed) {
  const Indices old_nodes = old.live_nodes();
  const Indices next_nodes = next.live_nodes();
  if (old_nodes.size() != next_nodes.size()) {
    return cudaGraphExecUpdateErrorTopologyChanged;
  }
  const auto are_paired = [&](std::uint32_t before, std::uint32_t now) {
    return std::ranges::lower_bound(old_nodes, before) - old_nodes.begin() ==
           std::ranges::lower_bound(next_nodes, now) - next_nodes.begin();
  };
  for (std::size_t place = 0; place < old_nodes.size(); ++place) {
    const GraphNode& before = old.nodes[old_nodes[place]];
    const GraphNode& now = next.nodes[next_nodes[place]];
    const cudaGraphExecUpdateResult result =
        !std::ranges::equal(before.after, now.after, are_paired)
            ? cudaGraphExecUpdateErrorTopologyChanged
        : before.work.type != now.work.type ? cudaGraphExecUpdateErrorNodeTypeChanged
        : now.work.child ? compare_shapes(*before.work.child, *now.work.child, blamed)
                         : cudaGraphExecUpdateSuccess;
    if (result != cudaGraphExecUpdateSuccess) {
      blamed = next_nodes[place];
      return result;
    }
  }
  return cudaGraphExecUpdateSuccess;
}

// Programs try this, and instantiate again if it fails. So a failure is no finding.
std::uint64_t update_executable(Runtime& runtime, const Arguments& arguments) {
  const Graph& next = runtime.graphs.at(arguments[1]);
  std::optional<std::uint32_t> blamed;
  cudaGraphExecUpdateResultInfo outcome{};
  outcome.result = compare_shapes(runtime.graphs.executable_at(arguments[0]), next, blamed);
  outcome.errorNode =
      reinterpret_cast<cudaGraphNode_t>(blamed ? Graphs::node_of(arguments[1], *blamed) : 0);
  if (arguments[2] != 0) {
    host_store_value(runtime.recorder, arguments[2], outcome);
  }
  if (outcome.result != cudaGraphExecUpdateSuccess) {
    runtime.recorder.last_error = cudaErrorGraphExecUpdateFailure;
    return cudaErrorGraphExecUpdateFailure;
  }
  Graph& updated = runtime.graphs.edit_executable(arguments[0]);
  const Indices sources = next.live_nodes();
  auto source = sources.begin();
  for (const std::uint32_t node : updated.live_nodes()) {
    updated.nodes[node].work = next.nodes[*source].work;
    updated.nodes[node].where = next.nodes[*source++].where;
  }
  return cudaSuccess;
}

}  // namespace

std::vector<RuntimeCall> graph_edge_calls() {
  return {
      {"cudaGraphCreate", create_graph},
      {"cudaGraphClone", clone_graph},
      {"cudaGraphNodeFindInClone", find_in_clone},
      {"cudaGraphGetNodes", get_nodes<false>},
      {"cudaGraphGetRootNodes", get_nodes<true>},
      {"cudaGraphGetEdges", get_edges},
      {"cudaGraphNodeGetDependencies", get_dependencies},
      {"cudaGraphNodeGetDependentNodes", get_dependents},
      {"cudaGraphAddDependencies", change_edges<true>},
      {"cudaGraphRemoveDependencies", change_edges<false>},
      {"cudaGraphDestroyNode", destroy_node},
      {"cudaGraphDebugDotPrint", draw_graph},
      {"cudaGraphExecUpdate", nullptr, update_executable},
  };
}

}  // namespace labrun::runtime
