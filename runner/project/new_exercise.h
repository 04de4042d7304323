// A new exercise in an instructor's course.
#pragma once

#include <string>

#include "course/course.h"
#include "project/scaffold.h"
#include "project/try_baseline.h"

namespace labrun {

// Reads "LAB/NAME". The lab may be new. Throws Error if a name is unfit or taken.
Exercise exercise_to_add(const Course& course, const std::string& id);

// Lists it last in its lab, and keeps every other byte of that file. What is left for a person is
// marked with the words that `labrun verify` looks for.
Scaffold add_exercise(const Course& course, const Exercise& exercise, const TriedProblem& tried,
                      const Source& baseline);

}  // namespace labrun
