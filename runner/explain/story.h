// The story of one element: each line of the student's code that had a part in it, with the values.
#pragma once

#include "explain/trace.h"

namespace labrun::explain {

// In the order that they ran. A long story keeps the first and the last steps of each line.
std::vector<FindingStep> story_of(const Trace& trace, std::size_t buffer, std::size_t offset);

}  // namespace labrun::explain
