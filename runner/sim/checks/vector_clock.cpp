#include "sim/checks/vector_clock.h"

#include <algorithm>

namespace labrun::sim {

// Stands for the 2^bits threads from `first`, all of which have at least `time`.
struct VectorClock::Node {
  std::uint64_t first = 0;
  unsigned bits = 0;
  Time time = 0;
  Time latest = 0;                                   // Of this node and all below it.
  std::array<std::shared_ptr<const Node>, 2> parts;  // Somewhere in its lower and its upper half.

  bool holds(std::uint64_t thread) const { return thread >> bits == first >> bits; }
  std::size_t half_of(std::uint64_t thread) const { return thread >> (bits - 1) & 1; }
};

namespace {

using Node = VectorClock::Node;
using Tree = std::shared_ptr<const Node>;
using Parts = std::array<Tree, 2>;

constexpr unsigned lane_bits = 5;

Tree tree_of(std::uint64_t member, unsigned bits, Time time, Parts parts = {}) {
  // The lanes of a warp fence at one time, and then need one node for them all.
  const auto is_even_half = [&](const Tree& part) {
    return part && part->bits + 1 == bits && part->time == part->latest;
  };
  if (std::ranges::all_of(parts, is_even_half) && parts[0]->time == parts[1]->time) {
    time = std::max(time, parts[0]->time);
    parts = {};
  }
  Time latest = time;
  for (const Tree& part : parts) {
    latest = std::max(latest, part ? part->latest : 0);
  }
  return std::make_shared<const Node>(
      Node{member >> bits << bits, bits, time, latest, std::move(parts)});
}

// Returns one of the two wherever it can, so that later joins find the same nodes and stop there.
Tree joined_trees(const Tree& wide, const Tree& narrow) {
  if (!wide || !narrow || wide == narrow) {
    return wide ? wide : narrow;
  }
  if (wide->bits < narrow->bits) {
    return joined_trees(narrow, wide);
  }
  if (!wide->holds(narrow->first)) {
    const auto bits = static_cast<unsigned>(std::bit_width(wide->first ^ narrow->first));
    return tree_of(wide->first, bits, 0,
                   wide->first < narrow->first ? Parts{wide, narrow} : Parts{narrow, wide});
  }
  if (narrow->latest <= wide->time) {
    return wide;
  }
  Parts parts = wide->parts;
  Time time = wide->time;
  if (wide->bits > narrow->bits) {
    Tree& part = parts.at(wide->half_of(narrow->first));
    part = joined_trees(part, narrow);
  } else if (wide->latest <= narrow->time) {
    return narrow;
  } else {
    time = std::max(time, narrow->time);
    std::ranges::transform(parts, narrow->parts, parts.begin(), joined_trees);
    if (time == narrow->time && parts == narrow->parts) {
      return narrow;
    }
  }
  return time == wide->time && parts == wide->parts
             ? wide
             : tree_of(wide->first, wide->bits, time, std::move(parts));
}

// Bit 0 of `lanes` is the thread `first`.
Tree tree_of_lanes(ThreadId first, unsigned bits, LaneMask lanes, Time time) {
  const LaneMask all = lowest_lanes(1U << bits);
  if ((lanes & all) == 0 || (lanes & all) == all) {
    return (lanes & all) == 0 ? nullptr : tree_of(first, bits, time);
  }
  const unsigned half = 1U << (bits - 1);
  return joined_trees(tree_of_lanes(first, bits - 1, lanes, time),
                      tree_of_lanes(first + half, bits - 1, lanes >> half, time));
}

}  // namespace

VectorClock VectorClock::of_block(ThreadId member, Time time) {
  return VectorClock(tree_of(member, thread_bits, time));
}

VectorClock VectorClock::of_lanes(ThreadId member, LaneMask lanes, Time time) {
  return VectorClock(tree_of_lanes(member / warp_size * warp_size, lane_bits, lanes, time));
}

bool VectorClock::covers(const Stamp& access) const {
  const Node* node = root_.get();
  while (node != nullptr && node->holds(access.thread) && access.time < node->latest) {
    if (access.time < node->time) {
      return true;
    }
    node = node->parts.at(node->half_of(access.thread)).get();
  }
  return false;
}

void VectorClock::join(const VectorClock& other) {
  if (other.root_ && other.root_ != root_) {
    root_ = joined_trees(root_, other.root_);
  }
}

}  // namespace labrun::sim
