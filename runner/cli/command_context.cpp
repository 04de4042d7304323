#include "cli/command_context.h"

#include <fmt/core.h>

#include <algorithm>

#include "cli/context.h"
#include "practice/standing.h"
#include "report/render_practice.h"
#include "support/error.h"
#include "support/lists.h"
#include "support/wording.h"

namespace labrun {
namespace {

namespace fs = std::filesystem;

// "lab3" for "lab3/", as a shell completes it.
fs::path without_slash(const std::string& typed) {
  return (fs::path(typed) / "").parent_path();
}

}  // namespace

Option exercise_argument() {
  return {.name = "EXERCISE",
          .help = "An exercise such as lab3/transpose; by default, your current one"};
}

std::string path_from_here(const fs::path& path) {
  return lies_under(path, fs::current_path()) ? fs::proximate(path) : path;
}

CommandContext::CommandContext(const Arguments& arguments)
    : course_(open_course_and_projects(arguments)), lookup_(course_, fs::current_path()) {}

const Exercise& CommandContext::exercise(const std::optional<std::string>& typed) const {
  if (!typed) {
    return current_exercise(course_, workspace());
  }
  if (const Lab* named = lab_named(*typed)) {
    const Scoreboard board = scoreboard_of(course_, workspace());
    const auto open = std::ranges::find_if(
        named->exercises, [&](const Exercise& exercise) { return !board.of(exercise).done(); });
    return open == named->exercises.end() ? named->exercises.front() : *open;
  }
  const fs::path path = without_slash(*typed).replace_extension();
  const fs::path whole = fs::absolute(path).lexically_normal();
  const Exercise* const by_folder =
      course_.find_exercise((whole.parent_path().filename() / whole.filename()).string());
  return by_folder != nullptr ? *by_folder : course_.exercise(path.string());
}

const Lab* CommandContext::lab_named(const std::string& typed) const {
  return course_.find_lab(without_slash(typed).filename().string());
}

const Lab& CommandContext::lab(const std::string& typed) const {
  if (const Lab* named = lab_named(typed)) {
    return *named;
  }
  throw Error("there is no lab '{}'. The labs are {}.", typed,
              listed(mapped(course_.labs, &Lab::id), "and"));
}

void CommandContext::open(const Exercise& exercise) const {
  make_current(workspace(), exercise);
  show(render_lesson(exercise, load_lesson(course_, exercise),
                     path_from_here(workspace().file_of(exercise)), output_terminal()));
  if (!fs::exists(workspace().file_of(exercise))) {
    say(fmt::format("Your workspace does not have that file. `labrun {}` adds it.",
                    exercise.is_project() ? "reset" : "init " + path_from_here(workspace().root)));
  }
}

void CommandContext::show_hint(const Exercise& exercise) const {
  const Lesson lesson = load_lesson(course_, exercise);
  show(render_hints(exercise, lesson, reveal_hint(workspace(), exercise, lesson.hints.size()),
                    output_terminal()));
}

}  // namespace labrun
