#include "course/lesson.h"

#include "support/files.h"
#include "support/lines.h"

namespace labrun {

Lesson load_lesson(const Course& course, const Exercise& exercise) {
  const std::filesystem::path file = course.lesson_file(exercise);
  if (exercise.is_project() && !std::filesystem::is_regular_file(file)) {
    return {};
  }
  const std::string saved = read_file(file);
  std::vector<std::string> parts(1);
  bool in_code = false;
  for (const std::string_view line : lines_of(saved)) {
    in_code = in_code != line.starts_with("```");
    if (!in_code && !exercise.is_project() && lower_case(line).starts_with("## hint")) {
      parts.emplace_back();
    } else if (!parts.back().empty() || !trimmed(line).empty()) {
      parts.back().append(line).append("\n");
    }
  }
  for (std::string& part : parts) {
    part.erase(part.find_last_not_of(" \n") + 1);
  }
  return {parts.front(), {parts.begin() + 1, parts.end()}};
}

}  // namespace labrun
