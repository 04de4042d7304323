// The rule for the numbers in a case, and the case that `--size` asks for.
#pragma once

#include <string>
#include <string_view>

#include "course/problem.h"

namespace labrun {

// Throws Error unless the value fits the argument of that name, or is a fit extent of a shape.
void check_size(const Problem& problem, const std::string& name, double value);

// Throws Error unless each buffer of indices has enough to point at.
void check_indices(const Problem& problem, const Sizes& sizes);

// Reads "M=256,N=256,K=256". Throws an Error that shows how to write it.
Case parse_case(const Problem& problem, std::string_view text);

}  // namespace labrun
