// Whether two labruns judge by the same course. An exercise's standard is a hash of what it asks
// for, which is the same in the student edition and in the instructor's.
#pragma once

#include <map>
#include <string>

#include "course/course.h"
#include "remote/protocol.h"

namespace labrun::remote {

using Standards = std::map<std::string, std::string>;  // By exercise.

// Of its arguments, cases and rungs, and of its reference unless that is compiled. Pass marks are
// left out, since only the far side's own decide anything.
std::string standard_of(const Exercise& exercise);

// Of all but the projects.
Standards standards_of(const Course& course);

// With this labrun's version and this course's title, and the standard of the exercise, if any.
Request request_for(Ask ask, const Course& course, const Exercise* exercise = nullptr);

// Why the far side, with this course, will not serve the request; empty if it will. `own` must have
// each of the course's exercises that the request names.
std::string mismatch_of(const Request& request, const Course& course, const Standards& own);

// Throws Error unless these are a file and headers beside it, within the compiler's limits.
void require_sources(const SourceTexts& sources);

}  // namespace labrun::remote
