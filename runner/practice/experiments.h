// What a check of a project adds to its Result and to the history, and its write-up.
#pragma once

#include "course/course.h"
#include "model/observation.h"
#include "workspace/history.h"
#include "workspace/notebook.h"
#include "workspace/worklog.h"
#include "workspace/workspace.h"

namespace labrun {

// Also gives the Result a summary of its counts beside the baseline's, and advice if it has none.
Experiment experiment_of(Result& result, const Exercise& project, const Problem& problem,
                         const Observation& observation, const Workspace& workspace,
                         const Notebook& notebook);

ProjectWriteUp story_of(const Exercise& project, const Workspace& workspace,
                        const std::vector<Attempt>& history);

}  // namespace labrun
