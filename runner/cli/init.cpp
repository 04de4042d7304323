// labrun init and labrun reset: starters into a workspace.
#include <fmt/core.h>

#include "cli/command_context.h"
#include "cli/context.h"
#include "practice/starters.h"
#include "support/error.h"
#include "support/wording.h"

namespace labrun::init_command {
namespace {

// A workspace stays with its course, unless that has gone: then init is how to mend its record.
Course course_for(const std::filesystem::path& folder, const Arguments& arguments) {
  CoursePlaces places = course_places(arguments);
  if (const std::optional<Workspace> existing =
          workspace_above(std::filesystem::absolute(folder))) {
    places.workspace = existing;
  }
  std::filesystem::path root;
  try {
    root = find_course(places);
  } catch (const Error&) {
    places.workspace.reset();
    root = find_course(places);
  }
  return load_course(root);
}

ExitStatus run_init(const Arguments& arguments) {
  const std::string& folder = arguments.values.at("DIR").front();
  if (folder.empty()) {
    throw Error("name the folder to make, as in `labrun init ~/cuda`.");
  }
  const Course course = course_for(folder, arguments);
  const StarterUpdate update = stock_workspace(course, folder, course_places(arguments).program);
  say(fmt::format("{} is a workspace for the course in {}.", update.workspace.root.string(),
                  course.root.string()));
  if (!update.added.empty()) {
    say(fmt::format("Added {}.", counted(update.added.size(), "file")));
  }
  for (const std::string& file : update.refreshed) {
    say(fmt::format("Refreshed {}, which you had not edited.", file));
  }
  for (const std::string& file : update.outdated) {
    say(fmt::format("Kept your {}, though the course's version of it has changed.", file));
  }
  for (const auto& [file, offered] : update.offered) {
    say(fmt::format("Kept your {}. What labrun would put there is in {}.", file, offered));
  }
  if (update.added.empty() && update.refreshed.empty()) {
    say("There was nothing to add or refresh.");
  }
  say("Go into that folder, and run `labrun` to see what is next.");
  return ExitStatus::success;
}

ExitStatus run_reset(const Arguments& arguments) {
  const CommandContext context(arguments);
  const Exercise& exercise = context.exercise(arguments.value("EXERCISE"));
  const std::optional<std::filesystem::path> backup =
      reset_exercise(context.course(), context.workspace(), exercise);
  say(fmt::format("{} is the {} again.", path_from_here(context.workspace().file_of(exercise)),
                  exercise.is_project() ? "baseline" : "starter"));
  if (backup) {
    say(fmt::format("Your version is kept as {}.", path_from_here(*backup)));
  }
  for (const RestoredHeader& header :
       reset_headers(context.course(), context.workspace(), exercise)) {
    say(fmt::format(
        "{}, which it includes, is the course's again.{}", path_from_here(header.file),
        header.backup ? fmt::format(" Your version is kept as {}.", path_from_here(*header.backup))
                      : ""));
  }
  return ExitStatus::success;
}

const Registration init_registration(
    {.name = "init",
     .group = Group::setting_up,
     .summary = "Make a workspace, or bring one up to date; it never overwrites an edit",
     .options = {{.name = "DIR", .help = "A folder, which may be new", .required = true}},
     .run = run_init});

const Registration reset_registration(
    {.name = "reset",
     .summary = "Put an exercise's starter and its headers back, and keep a backup",
     .options = {exercise_argument()},
     .run = run_reset});

}  // namespace
}  // namespace labrun::init_command
