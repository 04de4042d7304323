#include "runtime/graph.h"

#include <algorithm>
#include <set>
#include <utility>

#include "runtime/fault.h"
#include "sim/code/program.h"

namespace labrun::runtime {

NodeWork work_of(Action action) {
  NodeWork work{std::holds_alternative<Launch>(action) ? cudaGraphNodeTypeKernel
                : std::holds_alternative<Copy>(action) ? cudaGraphNodeTypeMemcpy
                                                       : cudaGraphNodeTypeMemset};
  work.actions.push_back(std::move(action));
  return work;
}

std::vector<std::uint32_t> Graph::live_nodes() const {
  std::vector<std::uint32_t> live;
  for (std::uint32_t index = 0; index < nodes.size(); ++index) {
    if (!nodes[index].is_destroyed) {
      live.push_back(index);
    }
  }
  return live;
}

// A host function is seen to race only with work that has been started. So it comes as late as it
// can, and the other nodes come in the order of their making.
void Graph::sort() {
  std::vector<std::vector<std::uint32_t>> followers(nodes.size());
  std::vector<std::size_t> waits(nodes.size());
  std::set<std::pair<bool, std::uint32_t>> ready;
  const auto offer = [&](std::uint32_t index) {
    if (waits[index] == 0) {
      ready.emplace(nodes[index].work.type == cudaGraphNodeTypeHost, index);
    }
  };
  for (const std::uint32_t index : live_nodes()) {
    for (const std::uint32_t earlier : nodes[index].after) {
      followers[earlier].push_back(index);
      ++waits[index];
    }
    offer(index);
  }
  std::vector<std::uint32_t> sorted;
  while (!ready.empty()) {
    sorted.push_back(ready.extract(ready.begin()).value().second);
    for (const std::uint32_t later : followers[sorted.back()]) {
      --waits[later];
      offer(later);
    }
  }
  const auto stuck = std::ranges::find_if(waits, [](std::size_t count) { return count != 0; });
  if (stuck != waits.end()) {
    fail(FindingKind::bad_launch,
         "The dependencies of this graph go round in a circle, so the node from {} could never "
         "start. In cudaGraphAddDependencies, the node that runs first comes first.",
         sim::line_text(nodes[static_cast<std::size_t>(stuck - waits.begin())].where));
  }
  order = std::move(sorted);
}

}  // namespace labrun::runtime
