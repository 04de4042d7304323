#include "runtime/capture.h"

#include <utility>

#include "runtime/fault.h"
#include "support/lists.h"

namespace labrun::runtime {

Capture::Capture(std::uint32_t origin, SourceLine begun_at, bool is_relaxed)
    : where(std::move(begun_at)), relaxed(is_relaxed) {
  branch_of(origin);
}

const Capture::Branch& Capture::branch_of(std::uint32_t stream) {
  if (!holds(stream)) {
    const auto number = static_cast<std::uint32_t>(branches_.size());
    branches_[stream] = {number, order_.create_stream(false)};
  }
  return branches_.at(stream);
}

std::vector<std::uint32_t> Capture::streams() const {
  return mapped(branches_, [](const auto& branch) { return branch.first; });
}

void Capture::add(NodeWork work, std::uint32_t stream, const SourceLine& line) {
  const Branch& branch = branch_of(stream);
  const auto index = static_cast<std::uint32_t>(graph_.nodes.size());
  graph_.nodes.push_back(
      {std::move(work), order_.append(branch.stream, index), line, branch.number});
}

void Capture::record(StreamOrder::Handle event, std::uint32_t stream) {
  if (holds(stream)) {
    events_[event] = order_.progress_of(branch_of(stream).stream);
  } else {
    events_.erase(event);
  }
}

void Capture::wait_for(StreamOrder::Handle event, std::uint32_t stream) {
  order_.follow(events_.at(event), branch_of(stream).stream);
}

Graph Capture::end(std::uint32_t stream) {
  if (!holds(stream) || branch_of(stream).number != 0) {
    fail<cudaErrorStreamCaptureUnsupported>(
        FindingKind::bad_launch,
        "This is not the stream that line {} began to capture. End the capture on that one.",
        where.line);
  }
  const StreamOrder::Progress joined = order_.progress_of(branch_of(stream).stream);
  for (const auto& [number, branch] : branches_) {
    for (const auto& [other, last] : order_.progress_of(branch.stream)) {
      if (!joined.contains(other) || joined.at(other) < last) {
        fail<cudaErrorStreamCaptureUnsupported>(
            FindingKind::bad_launch,
            "The capture ends while the work of line {} is still on a branch of its own. Record "
            "an event in that stream, and let this one wait for it with cudaStreamWaitEvent.",
            graph_.nodes[last].where.line);
      }
    }
  }
  return std::move(graph_);
}

}  // namespace labrun::runtime
