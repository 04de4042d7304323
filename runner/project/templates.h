// The texts that a new exercise starts from.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "course/problem.h"

namespace labrun {

// A file of templates/, with each @KEY@ replaced.
std::string filled(std::string_view name, const std::map<std::string, std::string>& gaps = {});

// As a grader that `load_grader` reads back. `reference` is the name of a file beside it, and so is
// each of the problem's other paths. `unreached` lines are listed in a comment.
std::string grader_text(const Problem& problem, std::string_view reference,
                        const std::vector<std::string>& unreached);

// "[rows, cols]".
std::string shape_text(const Argument& buffer);

}  // namespace labrun
