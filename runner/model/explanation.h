// An Explanation: the story of one element of an output, as `labrun explain` tells it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/finding.h"

namespace labrun {

struct Explanation {
  // About the one element that it lists. Its kind is no error if that element is right.
  std::optional<Finding> story;
  std::vector<Finding> findings;  // Other errors, such as a race, which are to be mended first.
  std::string error;              // Why there is no story, unless the findings say it.
};

}  // namespace labrun
