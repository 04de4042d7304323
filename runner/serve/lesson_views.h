// What the page is shown of lessons, hints, solutions, projects and the notebook.
#pragma once

#include "report/json_document.h"
#include "workspace/workspace.h"

namespace labrun::serve {

// With only the hints that have been revealed, none of a worksheet's true counts, and the
// solutions only after a pass.
Json exercise_json(const Course& course, const Workspace& workspace, const Exercise& exercise);

// A question's explanation comes only once it is answered.
Json questions_json(const Course& course, const Workspace& workspace, const Lab& lab);

}  // namespace labrun::serve
