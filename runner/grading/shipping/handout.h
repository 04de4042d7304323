// The student edition of a course: what the course names, less all that gives an answer away.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "course/course.h"
#include "grading/judging/judge_queue.h"

namespace labrun::grading {

// By their paths from the course's root.
struct NamedFiles {
  std::set<std::filesystem::path> open;        // Students may have these as they are.
  std::set<std::filesystem::path> references;  // The references' sources, and their headers.
};

// Throws Error if one of them lies in solutions/ or outside the course.
NamedFiles named_files(const Course& course);

struct Handout {
  std::size_t files = 0;
  std::vector<std::string> left_out;  // What lies under labs/, and the course does not name.
  std::vector<std::string> remarks;   // A sentence for each starter that gives something away.
};

// Writes to a new or empty folder, with labrun's source too if the course lies in it. Throws Error,
// and writes nothing, if a starter is an answer.
Handout write_handout(const Course& course, const std::filesystem::path& folder,
                      const ProgressReport& progress);

}  // namespace labrun::grading
