// Runs a student's file again, to tell how one element of its output got its value.
#pragma once

#include <string>

#include "support/worker_pool.h"
#include "workspace/workspace.h"

namespace labrun::serve {

struct ClickedElement {
  std::string element;
  std::string test_case;  // As a finding has it, or a picture's height and width: "149x225".
  std::uint64_t seed = 0;
};

// As `labrun explain --json` prints it, with the name of each cell.
std::string story_as_json(WorkerPool& pool, const Workspace& workspace, const Exercise& exercise,
                          const ClickedElement& clicked);

}  // namespace labrun::serve
