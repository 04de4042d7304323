// A vector clock: for each thread of a launch, the time before which its accesses are known to be
// over. It is a tree over ranges of threads whose nodes are never changed, so copies share them,
// and passing one through a lock of thousands of blocks costs a few nodes each time.
#pragma once

#include <memory>

#include "sim/checks/access_history.h"

namespace labrun::sim {

class VectorClock {
 public:
  VectorClock() = default;

  // What these did before `time`. `member` is any thread of the block or the warp.
  static VectorClock of_block(ThreadId member, Time time);
  static VectorClock of_lanes(ThreadId member, LaneMask lanes, Time time);

  bool empty() const { return root_ == nullptr; }
  bool covers(const Stamp& access) const;

  // Keeps the later time for each thread.
  void join(const VectorClock& other);

  // Whether the two are copies of one clock.
  bool operator==(const VectorClock&) const = default;

  struct Node;

 private:
  explicit VectorClock(std::shared_ptr<const Node> root) : root_(std::move(root)) {}

  std::shared_ptr<const Node> root_;
};

}  // namespace labrun::sim
