// Finds the level of a download at which the students are, below any folders around them all.
#pragma once

#include <filesystem>
#include <string>

#include "course/course.h"
#include "grading/intake/student.h"

namespace labrun::grading {

struct ClassLevel {
  std::string wrapper;  // The folders around everything, with a last slash; often empty.
  Platform platform = Platform::folders;
};

// Throws Error if the download cannot be read, or is only a folder around the real one.
ClassLevel find_class_level(const std::filesystem::path& download, const Course& course);

}  // namespace labrun::grading
