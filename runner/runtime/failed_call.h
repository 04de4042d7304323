// Puts a wrong result down to the runtime call that CUDA refused on the way to it.
#pragma once

#include <optional>
#include <vector>

#include "model/finding.h"

namespace labrun {

// If there is both a failed call and an error, the call takes the place of the errors.
void blame_failed_call(const std::optional<Finding>& call, std::vector<Finding>& findings);

}  // namespace labrun
