#include "cli/context.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "support/error.h"
#include "workspace/projects.h"
#include "workspace/workspace.h"

namespace labrun {

CoursePlaces course_places(const Arguments& arguments) {
  std::error_code ignored;
  CoursePlaces places{.option = arguments.value("--course"),
                      .workspace = workspace_above(std::filesystem::current_path()),
                      .program = std::filesystem::read_symlink("/proc/self/exe", ignored),
                      .source_tree = LABRUN_SOURCE_TREE};
  if (const char* const named = std::getenv("LABRUN_COURSE"); named != nullptr && *named != '\0') {
    places.environment = named;
  }
  if (const std::optional<std::string> file = arguments.value("FILE"); file && !places.workspace) {
    places.workspace = workspace_above(std::filesystem::current_path() / *file);
  }
  return places;
}

Course open_course(const Arguments& arguments) {
  return load_course(find_course(course_places(arguments)));
}

Course open_course_and_projects(const Arguments& arguments) {
  const CoursePlaces places = course_places(arguments);
  Course course = load_course(find_course(places));
  if (places.workspace) {
    add_projects(course, *places.workspace);
  }
  return course;
}

Terminal output_terminal() {
  return terminal_at(STDOUT_FILENO);
}

void show(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw Error("cannot write to standard output: {}", std::strerror(errno));
  }
}

void say(std::string_view sentences) {
  show(Page(output_terminal()).paragraph(sentences).text());
}

}  // namespace labrun
