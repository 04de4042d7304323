// Runs a student's file on the simulator, to see what each warp does on one of its lines.
#pragma once

#include <string>

#include "support/worker_pool.h"
#include "workspace/workspace.h"

namespace labrun::serve {

// JSON: the cost of every line, and the steps on this one. Line 0 has no steps.
std::string trace_as_json(WorkerPool& pool, const Workspace& workspace, const Exercise& exercise,
                          int line);

}  // namespace labrun::serve
