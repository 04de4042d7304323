// A new project in a student's workspace.
#pragma once

#include <string>

#include "course/course.h"
#include "project/scaffold.h"
#include "project/try_baseline.h"
#include "workspace/workspace.h"

namespace labrun {

// Throws Error if the name is unfit or taken, or the workspace can hold no project.
void require_room_for_project(const Course& course, const Workspace& workspace,
                              const std::string& name);

Scaffold add_project(const Workspace& workspace, const std::string& name, const TriedProblem& tried,
                     const Origins& origins);

}  // namespace labrun
