// The terminal's printers for the practice loop: lessons, hints, and where the student stands.
#pragma once

#include <string>
#include <vector>

#include "course/lesson.h"
#include "model/doctor_test.h"
#include "report/terminal.h"
#include "workspace/scoreboard.h"

namespace labrun {

// `file` is the path by which the student can open the exercise.
std::string render_lesson(const Exercise& exercise, const Lesson& lesson, const std::string& file,
                          const Terminal& terminal);
std::string render_hints(const Exercise& exercise, const Lesson& lesson, std::size_t shown,
                         const Terminal& terminal);
std::string render_status(const Course& course, const Scoreboard& board, const Exercise& current,
                          const std::string& file, const Terminal& terminal);
// For a student who has no open exercise left.
std::string render_finish(const Scoreboard& board, const Terminal& terminal);
std::string render_checkups(const std::vector<DoctorTest>& checkups, const Terminal& terminal);

// Source code as it stands, but harmless.
std::string render_code(std::string_view code, const Terminal& terminal);

}  // namespace labrun
