// The Credit that a lab's notebook earns, which is kept apart from the exercises' points.
#pragma once

#include <string>
#include <vector>

#include "course/course.h"
#include "workspace/notebook.h"

namespace labrun {

struct Credit {
  int questions = 0;
  int answered = 0;
  int right = 0;
  int unmarked = 0;  // Answered, in a course that has no key.
  int predictions_asked = 0;
  int predictions_made = 0;           // Being right earns no more.
  std::vector<std::string> mistakes;  // The notebook's lines that count for nothing, and why.
};

Credit credit_of(const Course& course, const Lab& lab, const Notebook& notebook);

}  // namespace labrun
