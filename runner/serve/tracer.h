// Runs a student's file on the simulator, to see what each warp does on one of its lines.
#pragma once

#include <string>

#include "course/workspace.h"
#include "serve/live_course.h"
#include "serve/worker.h"

namespace labrun::serve {

// It has a process of its own, so that a check never waits for a trace. Make it before any thread.
class Tracer {
 public:
  Tracer(LiveCourse& course, const Workspace& workspace);

  // JSON: the cost of every line, and the steps on this one. Line 0 has no steps.
  std::string trace(const Exercise& exercise, int line);

 private:
  Worker worker_;
};

}  // namespace labrun::serve
