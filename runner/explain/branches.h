// What the tests and the loops of one thread did, in words.
#pragma once

#include <set>

#include "explain/trace.h"

namespace labrun::explain {

// A true statement about a line.
struct Remark {
  SourceLine where;
  std::string text;
};

// The instructions from `first` up to `last` are those that a branch lets run, or repeats.
struct Stretch {
  std::uint32_t first = 0;
  std::uint32_t last = 0;

  bool has(std::uint32_t pc) const { return pc >= first && pc < last; }
};

Stretch stretch_of(const Trace& trace, const Event& branch);

// The comparison that decided a branch: "6 < 6 is false". Empty if it was none.
std::optional<Remark> comparison_behind(const Trace& trace, Action branch);

// "the loop on line 5 runs 3 times, with k from 0 to 2", for the latest run of each loop that the
// thread began before an action. With `lines`, only the loops around one of those, and those that
// did not run.
std::vector<Remark> loops_before(const Trace& trace, Action action,
                                 const std::set<SourceLine>* lines = nullptr);

}  // namespace labrun::explain
