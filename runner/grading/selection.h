// A Selection: the part of a course that is being graded or handed in.
#pragma once

#include <string>
#include <vector>

#include "course/course.h"

namespace labrun::grading {

// It points into the Course.
struct Selection {
  const Course* course = nullptr;
  std::vector<const Exercise*> exercises;  // In the course's order.
  std::vector<const Lab*> labs;            // Those that the exercises are in.
  std::vector<const Lab*> whole_labs;      // Their answers and predictions are credited too.
  std::vector<std::string> names;          // As they were asked for; empty for the whole course.

  bool has(const Exercise& exercise) const;
  std::string title() const;
};

// Each name is a lab or an exercise. Throws an Error that suggests the nearest name.
Selection select(const Course& course, const std::vector<std::string>& names);

}  // namespace labrun::grading
