// What every subcommand starts from: the course, and standard output.
#pragma once

#include <string_view>

#include "cli/command.h"
#include "course/course.h"
#include "report/terminal.h"
#include "workspace/lookup.h"
#include "workspace/workspace.h"

namespace labrun {

CoursePlaces course_places(const Arguments& arguments);

// Nothing of a workspace's is in it, so it is the one to grade with, verify or ship.
Course open_course(const Arguments& arguments);

// For a student's own commands.
Course open_course_and_projects(const Arguments& arguments);

Terminal output_terminal();

// Writes to standard output at once. Throws Error if that fails, as on a full disk.
void show(std::string_view text);

// Shows one paragraph, wrapped and harmless.
void say(std::string_view sentences);

}  // namespace labrun
