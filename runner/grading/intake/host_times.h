// When a class's host got each part of a student's work. A change that earns nothing new, such as a
// faster version on the same rung or another guess at a speed, does not move a part's time.
#pragma once

#include <vector>

#include "class_db/versions.h"
#include "course/course.h"
#include "grading/intake/student.h"

namespace labrun::grading {

// `counted` are one student's versions, and at least one. If no part earns anything, the time is
// that of the earliest.
Arrival arrival_of(class_db::Database& database, const std::vector<class_db::Version>& counted,
                   const Course& course);

}  // namespace labrun::grading
