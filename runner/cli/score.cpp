// labrun score and labrun status: what the workspace has earned, and where the student is.
#include <fmt/core.h>

#include "cli/command_context.h"
#include "cli/context.h"
#include "cli/options.h"
#include "practice/handing_in.h"
#include "practice/standing.h"
#include "remote/joining.h"
#include "report/json.h"
#include "report/render.h"
#include "report/render_practice.h"
#include "support/wording.h"

namespace labrun::score_command {
namespace {

Scoreboard board_in(const CommandContext& context) {
  Scoreboard board = scoreboard_of(context.course(), context.workspace());
  board.has_joined = remote::far_side_of(context.workspace(), std::nullopt) != nullptr;
  return board;
}

void warn_of(const std::optional<HandedIn>& handed_in) {
  for (const std::string& remark : handed_in.value_or(HandedIn()).remarks) {
    show("\n");
    say(remark);
  }
}

ExitStatus run_score(const Arguments& arguments) {
  const CommandContext context(arguments);
  const Scoreboard board = board_in(context);
  if (arguments.has("--json")) {
    show(score_json(board));
    return ExitStatus::success;
  }
  show(render_score(board, output_terminal()));
  const auto handed_in = ask_what_is_handed_in(context.course(), context.workspace(), board);
  if (handed_in && handed_in->standing) {
    show("\n" + render_class_standing(*handed_in->standing, output_terminal()));
  }
  warn_of(handed_in);
  return ExitStatus::success;
}

ExitStatus run_status(const Arguments& arguments) {
  const CommandContext context(arguments);
  const Exercise& current = context.exercise({});
  const Scoreboard board = board_in(context);
  show(render_status(context.course(), board, current,
                     path_from_here(context.workspace().file_of(current)), output_terminal()));
  const auto handed_in = ask_what_is_handed_in(context.course(), context.workspace(), board);
  warn_of(handed_in);
  if (handed_in && handed_in->standing && !handed_in->standing->closed_labs.empty()) {
    show("\n");
    say(fmt::format("Your instructor has closed {}. `labrun score` shows what counts.",
                    listed(handed_in->standing->closed_labs, "and")));
  }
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
