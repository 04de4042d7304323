// Why nothing wrote an element: the store that wrote its neighbour, and what kept it from that
// store.
#pragma once

#include "explain/branches.h"

namespace labrun::explain {

struct Omission {
  SourceLine where;  // The neighbour's store, or failing that the best line to look at.
  SourceLine cause;
  std::optional<FindingThread> thread;  // The one that wrote the neighbour.
  std::string text;                     // This and the advice are whole sentences.
  std::string reason;                   // Why the element was left out, as far as its index tells.
  std::string advice;
  bool may_be_in_kernel = false;  // Rather than in `solve`.
};

Omission why_unwritten(const Trace& trace, std::size_t buffer, std::size_t offset);

// The nearest line above a launch that sets the variable which it takes its grid from, or else its
// own.
SourceLine line_that_sizes_grid(const sim::Program& program, const LaunchRecord& launch);

// "2 by 3 blocks of 16 by 16 threads".
std::string shape_in_words(const LaunchRecord& launch);

}  // namespace labrun::explain
