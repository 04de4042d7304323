// Tries each thing that labrun needs of this machine.
#pragma once

#include <functional>
#include <vector>

#include "course/course.h"
#include "model/doctor_test.h"

namespace labrun {

// The course is opened here, since not finding it is one of the things to report.
std::vector<DoctorTest> run_checkups(const std::function<Course()>& open_course);

}  // namespace labrun
