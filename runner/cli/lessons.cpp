// labrun show, next, hint and solution: the reading that goes with an exercise.
#include <fmt/core.h>

#include <algorithm>

#include "cli/command_context.h"
#include "cli/context.h"
#include "practice/solutions.h"
#include "practice/standing.h"
#include "report/render.h"
#include "report/render_practice.h"
#include "support/error.h"
#include "support/lists.h"
#include "support/wording.h"

namespace labrun::lessons_command {
namespace {

ExitStatus run_show(const Arguments& arguments) {
  const CommandContext context(arguments);
  context.open(context.exercise(arguments.value("EXERCISE")));
  return ExitStatus::success;
}

ExitStatus run_next(const Arguments& arguments) {
  const CommandContext context(arguments);
  const Scoreboard board = scoreboard_of(context.course(), context.workspace());
  const Exercise* const current =
      context.course().find_exercise(read_bookmark(context.workspace()).exercise);
  const Exercise* const next = board.next_after(current);
  if (next == nullptr) {
    show(render_finish(board, output_terminal()));
    return ExitStatus::success;
  }
  context.open(*next);
  if (current != nullptr && current->is_project()) {
    say(fmt::format("`labrun show {}` goes back to your project.", current->name));
  } else if (current != nullptr && current != next && board.of(*current).is_open()) {
    say(fmt::format("You have not passed {0} yet. `labrun show {0}` goes back to it.",
                    current->id()));
  } else if (current != nullptr && current->lab != next->lab) {
    const LabScore& lab =
        *std::ranges::find(board.labs, &context.lab(current->lab), &LabScore::lab);
    if (lab.is_complete()) {
      say(fmt::format("You have completed {}: {}.", current->lab, in_words(lab.points)));
    }
    if (lab.credit.answered < lab.credit.questions) {
      say(fmt::format("{0} still has checkpoint questions to answer: labrun quiz {0}",
                      current->lab));
    }
  }
  return ExitStatus::success;
}

ExitStatus run_hint(const Arguments& arguments) {
  const CommandContext context(arguments);
  context.show_hint(context.exercise(arguments.value("EXERCISE")));
  return ExitStatus::success;
}

const Rung& rung_named(const Exercise& exercise, const std::optional<std::string>& name) {
  for (const Rung& rung : exercise.rungs) {
    if (rung.name == name.value_or(exercise.rungs.back().name)) {
      return rung;
    }
  }
  throw Error("{} has no such rung. It has {}.", exercise.id(),
              listed(mapped(exercise.rungs, &Rung::name), "and"));
}

ExitStatus run_solution(const Arguments& arguments) {
  const CommandContext context(arguments);
  const Exercise& exercise = context.exercise(arguments.value("EXERCISE"));
  const std::string solution =
      solution_of(context.course(), exercise, rung_named(exercise, arguments.value("--rung")));
  if (!arguments.has("--insist") && !has_ever_passed(context.workspace(), exercise)) {
    say(
        fmt::format("You have not passed {} yet. You will learn more from the solution after you "
                    "have. Try `labrun hint`, or add --insist to see the solution now.",
                    exercise.id()));
    return ExitStatus::falls_short;
  }
  show(render_code(solution, output_terminal()));
  return ExitStatus::success;
}

const Registration show_registration(
    {.name = "show",
     .summary = "Make an exercise your current one, and show its lesson",
     .options = {exercise_argument()},
     .run = run_show});

const Registration next_registration(
    {.name = "next",
     .summary = "Go on to the next exercise that you have not passed",
     .run = run_next});

const Registration hint_registration({.name = "hint",
                                      .summary = "Show one more hint",
                                      .options = {exercise_argument()},
                                      .run = run_hint});

const Registration solution_registration(
    {.name = "solution",
     .summary = "Show the course's solution, once you have passed",
     .options = {exercise_argument(),
                 {.name = "--rung", .value = "NAME", .help = "Show the solution of a lower rung"},
                 {.name = "--insist", .help = "Show it even if you have not passed"}},
     .run = run_solution});

}  // namespace
}  // namespace labrun::lessons_command
