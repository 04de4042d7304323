// The course's solution for a rung, as a student is shown it.
#pragma once

#include <string>

#include "course/course.h"

namespace labrun {

bool has_solution(const Course& course, const Exercise& exercise, const Rung& rung);

// Its code, or a worksheet's formulas. Throws an Error that says why there is none.
std::string solution_of(const Course& course, const Exercise& exercise, const Rung& rung);

}  // namespace labrun
