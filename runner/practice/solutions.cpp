#include "practice/solutions.h"

#include <fmt/core.h>

#include "support/error.h"
#include "support/files.h"

namespace labrun {

bool has_solution(const Course& course, const Exercise& exercise, const Rung& rung) {
  return !exercise.is_project() &&
         std::filesystem::exists(exercise.worksheet ? course.solutions_folder()
                                                    : course.solution_file(exercise, rung));
}

std::string solution_of(const Course& course, const Exercise& exercise, const Rung& rung) {
  if (exercise.is_project()) {
    throw Error("{} is your own project, so the course has no solution for it.", exercise.id());
  }
  if (!std::filesystem::is_directory(course.solutions_folder())) {
    throw Error("this course comes without solutions. Try `labrun hint`.");
  }
  if (exercise.worksheet) {
    const Problem problem = load_problem(exercise);
    return fmt::format("FLOPs: {}\nbytes: {}\n", problem.flops.text(), problem.bytes.text());
  }
  if (!has_solution(course, exercise, rung)) {
    throw Error("the course has no solution for the rung '{}' of {}.", rung.name, exercise.id());
  }
  return read_file(course.solution_file(exercise, rung));
}

}  // namespace labrun
