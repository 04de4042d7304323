// A ProjectWriteUp: what a project's write-up is made from.
#pragma once

#include <string>
#include <vector>

#include "workspace/worklog.h"

namespace labrun {

struct ProjectWriteUp {
  WorklogStep step;
  bool stale = false;  // The file is not as it was last checked.
  std::string signature;
  std::string notes;
  std::vector<std::string> mistakes;  // In its grader or its notes.
};

}  // namespace labrun
