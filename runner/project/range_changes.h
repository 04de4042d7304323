// Other ranges for a problem's random inputs, which might take a kernel down another branch.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "compile/source.h"
#include "project/grader_draft.h"

namespace labrun {

using RangeChange = std::map<std::string, Range>;

// The mildest first, and last those that leave a range which the user has stated. They are guided
// by the numbers that the source and the cases have, since a kernel compares with those.
std::vector<RangeChange> range_changes(const GraderDraft& draft, const Source& source);

}  // namespace labrun
