// Shrinks a failing case, within what the problem's own cases show its sizes may be.
#pragma once

#include <functional>

#include "course/problem.h"

namespace labrun {

// Lowers each size in turn for as long as `still_fails` agrees, trying the smallest first.
Sizes smallest_failing(const Problem& problem, Sizes sizes,
                       const std::function<bool(const Sizes&)>& still_fails);

}  // namespace labrun
