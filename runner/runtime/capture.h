// A Capture: what streams are given between cudaStreamBeginCapture and cudaStreamEndCapture. It is
// kept as a Graph, and not run.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "runtime/graph.h"
#include "runtime/stream_order.h"

namespace labrun::runtime {

// Streams are known by their numbers here.
class Capture {
 public:
  // A relaxed capture allows calls such as cudaMalloc, which a graph cannot repeat.
  Capture(std::uint32_t origin, SourceLine begun_at, bool is_relaxed);

  bool holds(std::uint32_t stream) const { return branches_.contains(stream); }
  bool holds_event(StreamOrder::Handle event) const { return events_.contains(event); }
  std::vector<std::uint32_t> streams() const;

  void add(NodeWork work, std::uint32_t stream, const SourceLine& line);

  // An event belongs to the capture for as long as it was last recorded in one of its streams.
  void record(StreamOrder::Handle event, std::uint32_t stream);

  // For an event of the capture. A stream that waits for one joins it.
  void wait_for(StreamOrder::Handle event, std::uint32_t stream);

  // A Fault unless this is the stream that began it, and has waited for all the others.
  Graph end(std::uint32_t stream);

  SourceLine where;
  bool relaxed;

 private:
  struct Branch {
    std::uint32_t number = 0;
    StreamOrder::Handle stream = 0;  // In order_.
  };

  const Branch& branch_of(std::uint32_t stream);

  StreamOrder order_;
  std::map<std::uint32_t, Branch> branches_;
  std::map<StreamOrder::Handle, StreamOrder::Progress> events_;
  Graph graph_;
};

}  // namespace labrun::runtime
