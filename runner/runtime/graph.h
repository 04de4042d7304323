// A Graph as data: nodes of work, and which of them wait for which.
#pragma once

#include <driver_types.h>

#include <cstdint>
#include <memory>
#include <vector>

#include "model/plan.h"

namespace labrun::runtime {

struct Graph;

struct HostCall {
  Address function = 0;
  Address data = 0;
};

// Its type says which of the members count.
struct NodeWork {
  cudaGraphNodeType type = cudaGraphNodeTypeEmpty;
  std::vector<Action> actions;        // They run in turn.
  std::vector<std::byte> parameters;  // The struct that a copy or a memset was made from.
  HostCall host;
  std::shared_ptr<const Graph> child;
  std::uint64_t event = 0;
};

NodeWork work_of(Action action);

struct GraphNode {
  NodeWork work;
  std::vector<std::uint32_t> after;  // The nodes that it depends on.
  SourceLine where;
  std::uint32_t branch = 0;  // In a capture, where 0 is the stream that began it.
  bool is_enabled = true;
  bool is_destroyed = false;  // It keeps its place, since a node's handle holds its index.
};

struct Graph {
  std::vector<GraphNode> nodes;
  std::uint64_t cloned_from = 0;
  // The nodes, each after those that it depends on. An edit leaves it empty.
  std::vector<std::uint32_t> order;

  // Those that are not destroyed, in the order of their making.
  std::vector<std::uint32_t> live_nodes() const;
  // Fills in `order`. A Fault if the dependencies form a cycle.
  void sort();
};

}  // namespace labrun::runtime
