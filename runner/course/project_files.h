// The files of a student's own project, which is loaded like any exercise of the course.
#pragma once

#include <string>
#include <string_view>

#include "course/course.h"

namespace labrun {

// The files in projects/NAME. It is a project once it has a record.
inline constexpr std::string_view project_record = "project.yaml";
inline constexpr std::string_view project_grader = "grader.yaml";
inline constexpr std::string_view project_baseline = "baseline.cu";
inline constexpr std::string_view project_reference = "reference.cu";
inline constexpr std::string_view project_notes = "notes.md";

// Throws an Error that gives the file and line of a mistake in the record.
std::string read_project_title(const Exercise& project);

}  // namespace labrun
