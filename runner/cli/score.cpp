// labrun score and labrun status: what the workspace has earned, and where the student is.
#include "cli/command_context.h"
#include "cli/context.h"
#include "cli/options.h"
#include "practice/standing.h"
#include "report/json.h"
#include "report/render.h"
#include "report/render_practice.h"

namespace labrun::score_command {
namespace {

ExitStatus run_score(const Arguments& arguments) {
  const CommandContext context(arguments);
  const Scoreboard board = scoreboard_of(context.course(), context.workspace());
  show(arguments.has("--json") ? score_json(board) : render_score(board, output_terminal()));
  return ExitStatus::success;
}

ExitStatus run_status(const Arguments& arguments) {
  const CommandContext context(arguments);
  const Exercise& current = context.exercise({});
  show(render_status(context.course(), scoreboard_of(context.course(), context.workspace()),
                     current, path_from_here(context.workspace().file_of(current)),
                     output_terminal()));
  if (context.workspace().root == context.course().labs_folder()) {
    show("\n");
    say("You are not in a workspace, so labrun uses the course's own labs/. For a copy of your "
        "own, run `labrun init DIR` and work in DIR.");
  }
  return ExitStatus::success;
}

const Registration score_registration({.name = "score",
                                       .group = Group::practice,
                                       .summary = "Show your rungs, points and best speeds",
                                       .options = {json_option()},
                                       .run = run_score});

const Registration status_registration(
    {.name = "status",
     .group = Group::practice,
     .summary = "Show where you are and what is next; `labrun` alone does the same",
     .run = run_status});

}  // namespace
}  // namespace labrun::score_command
