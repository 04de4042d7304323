// Chooses a new problem's cases, so that they show the usual mistakes and are quick to simulate.
#pragma once

#include <vector>

#include "project/grader_draft.h"

namespace labrun {

// Extents that `given` lacks are made as large as a timing needs. Sets each extent's `timed`.
void choose_timed_case(Problem& problem, std::vector<Extent>& extents, Sizes given);

// The small cases and the round one. Both functions throw an Error that names the option to add.
void choose_cases(Problem& problem, const std::vector<Extent>& extents);

// Whether every buffer has at least one element, and all indices have enough to point at.
bool fills_every_buffer(const Problem& problem, const Sizes& sizes);

}  // namespace labrun
