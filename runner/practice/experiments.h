// What a check of a project adds to its Result and to the history, and the Story that they tell.
#pragma once

#include "course/course.h"
#include "course/history.h"
#include "course/notebook.h"
#include "course/story.h"
#include "course/workspace.h"
#include "model/observation.h"

namespace labrun {

// Also gives the Result a summary of its counts beside the baseline's, and advice if it has none.
Experiment experiment_of(Result& result, const Exercise& project, const Problem& problem,
                         const Observation& observation, const Workspace& workspace,
                         const Notebook& notebook);

Story story_of(const Exercise& project, const Workspace& workspace,
               const std::vector<Attempt>& history);

}  // namespace labrun
