#include "course/lesson.h"

#include <set>

#include "support/files.h"
#include "support/lines.h"
#include "support/markdown_blocks.h"

namespace labrun {

Lesson load_lesson(const Course& course, const Exercise& exercise) {
  const std::filesystem::path file = course.lesson_file(exercise);
  if (exercise.is_project() && !std::filesystem::is_regular_file(file)) {
    return {};
  }
  const std::string saved = read_file(file);
  std::set<std::size_t> headings;  // Their lines. A line of code can look like one.
  for (const MarkdownBlock& block : markdown_blocks(saved)) {
    if (block.kind == MarkdownBlock::Kind::heading && !exercise.is_project()) {
      headings.insert(block.line);
    }
  }
  std::vector<std::string> parts(1);
  std::size_t number = 0;
  for (const std::string_view line : lines_of(saved)) {
    if (headings.contains(++number) && lower_case(line).starts_with("## hint")) {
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
