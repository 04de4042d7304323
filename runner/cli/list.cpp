// labrun list: the course's exercises, in order.
#include <unistd.h>

#include <cstdio>

#include "cli/command.h"
#include "cli/context.h"
#include "cli/options.h"
#include "report/json.h"
#include "report/render.h"
#include "support/error.h"

namespace labrun::list_command {
namespace {

ExitStatus run(const Arguments& arguments) {
  const Course course = open_course_and_projects(arguments);
  // Every grader is read too, so that this command shows any mistake in the course's files.
  std::string mistakes;
  for (const Exercise* exercise : course.exercises()) {
    try {
      load_problem(*exercise);
    } catch (const Error& mistake) {
      if (!exercise->is_project()) {
        throw;
      }
      mistakes += render_error(mistake.what(), terminal_at(STDERR_FILENO));
    }
  }
  show(arguments.has("--json") ? list_json(course) : render_list(course, output_terminal()));
  std::fputs(mistakes.c_str(), stderr);
  return ExitStatus::success;
}

const Registration registration({.name = "list",
                                 .group = Group::practice,
                                 .summary = "List the exercises",
                                 .options = {json_option()},
                                 .run = run});

}  // namespace
}  // namespace labrun::list_command
