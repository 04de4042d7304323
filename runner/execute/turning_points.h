// Finds the sizes at which what `solve` launches changes its shape. Just past one, code runs that
// no smaller case has run: a loop takes its second turn, or a second pass has more to add than
// threads.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "execute/sample_run.h"
#include "execute/size_paths.h"

namespace labrun {

struct TurningPoint {
  Sizes sizes;
  std::string what;           // A clause that says what is new at this size.
  SourceLine where;           // The launch concerned.
  bool needs_a_loop = false;  // That launch has stopped growing, and its work has not.
  bool is_optional = false;   // It only goes further past an earlier point.
};

// What `solve` launches at given sizes.
using LaunchesAt = std::function<const std::vector<LaunchShape>&(const Sizes&)>;

// Those on the path that no small case has passed, smallest first. `threads_signal` says that
// blocks may wait for each other, or leave the last one to finish.
std::vector<TurningPoint> turning_points(const Problem& problem, const SizePath& path,
                                         const LaunchesAt& launches_at,
                                         const DeviceProperties& card, bool threads_signal);

}  // namespace labrun
