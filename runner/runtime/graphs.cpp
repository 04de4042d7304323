#include "runtime/graphs.h"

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

}  // namespace

const std::shared_ptr<const Graph>& Graphs::graph_of(Handle graph) const {
  const auto found = graphs_.find(graph);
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
  graphs_[handle] = std::make_shared<const Graph>(std::move(graph));
  return handle;
}

Graphs::Handle Graphs::instantiate(Handle graph) {
  const Handle handle = next_handle(handles_made_, recorder_.limits);
  executables_[handle] = {graph_of(graph), handles_made_};
  return handle;
}

void Graphs::destroy(Handle graph) {
  graph_of(graph);
  graphs_.erase(graph);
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
  std::vector<StreamOrder::Progress> ends;
  recorder_.begin_graph(launched.number, stream, launched.graph->size());
  for (const Step& step : *launched.graph) {
    require_memory(recorder_.memory, step.action);
    const StreamOrder::Handle branch = stream_for(step.stream, stream);
    order.follow(start, branch);
    for (const std::uint32_t earlier : step.after) {
      order.follow(ends[earlier], branch);
    }
    recorder_.append(step.action, branch, step.where);
    ends.push_back(order.progress_of(branch));
  }
  for (const StreamOrder::Progress& end : ends) {
    order.follow(end, stream);
  }
  launched.last_launch = order.progress_of(stream);
}

}  // namespace labrun::runtime
