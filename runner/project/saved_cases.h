// The cases that --data and --expect give: arrays that NumPy or PyTorch saved as .npy files.
#pragma once

#include <string>
#include <vector>

#include "course/problem.h"
#include "project/phrases.h"

namespace labrun {

// One for each folder. A number's file is among the `inputs` until `measure_saved_case` has read
// it. A pointer that is given an input takes the role that this implies. Like the rest, it throws
// an Error that says what to mend.
std::vector<NamedCase> find_saved_cases(Problem& problem, const Words& data, const Words& expect);

// Whether its file has no dimensions, as that of a loss.
bool is_saved_as_number(const NamedCase& saved, const std::string& buffer);

// The --shape options that the files suggest for these sizes; empty if they suggest none.
std::string shapes_suggested(const Problem& problem, const NamedCase& saved, const Words& sizes);

// Fills in the sizes that its files show, starting from those that are known.
void measure_saved_case(const Problem& problem, NamedCase& saved, const Sizes& known);

// Makes the part's random values like its saved ones: indices or offsets if those fit one of the
// `lengths`, or else of their range if that rules out the usual one.
void follow_saved_values(const Argument& buffer, Argument& part,
                         const std::vector<std::byte>& saved, const Sizes& lengths);

}  // namespace labrun
