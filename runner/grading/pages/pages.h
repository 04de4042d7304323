// The HTML pages of a graded class. Each stands alone, and runs no script.
#pragma once

#include <string>

#include "grading/grades/class_summary.h"
#include "grading/grades/grade.h"
#include "grading/pages/document.h"

namespace labrun::grading {

// It holds nothing of any other student's. `alias` is empty unless the class page hides names.
std::string feedback_page(const Grade& grade, const Grader& grader, const std::string& alias);

// With names hidden it is fit to show the class, so the students' rows, the concerns and quoted
// messages are left out.
std::string class_page(const ClassSummary& summary, const Grader& grader, bool hide_names);

// What the frame of every page shows.
void describe_run(const Element& page, const Grader& grader);

}  // namespace labrun::grading
