// Cases between a problem's small ones and its timed one, which keep every promise that those keep.
#pragma once

#include <string>
#include <vector>

#include "course/problem.h"

namespace labrun {

struct SizePath {
  std::string size;          // The one size that grows; empty if all grow together.
  std::vector<Sizes> steps;  // Each a few percent larger than the one before.
};

// A path for each size that shapes a buffer, with the others as small as a case has them. If there
// are several, one more goes from the round case to the timed one. None if there is no timed case.
std::vector<SizePath> size_paths(const Problem& problem);

// The cases that are simulated whatever the file does: the small ones, and last the round one.
std::vector<Case> small_cases(const Problem& problem);

double bytes_of_buffers(const Problem& problem, const Sizes& sizes);

}  // namespace labrun
