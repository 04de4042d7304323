// labrun leaderboard: the class's best measured speeds.

#include "cli/command_context.h"
#include "cli/context.h"
#include "cli/options.h"
#include "remote/joining.h"
#include "remote/standards.h"
#include "report/render.h"

namespace labrun::leaderboard_command {
namespace {

ExitStatus run_leaderboard(const Arguments& arguments) {
  const CommandContext context(arguments);
  remote::Request request = remote::request_for(remote::Ask::leaderboard, context.course());
  if (const std::optional<std::string> typed = arguments.value("EXERCISE")) {
    const Lab* const lab = context.lab_named(*typed);
    request.exercise = lab != nullptr ? lab->id : context.exercise(typed).id();
  }
  if (const std::optional<std::string> shown = arguments.value("--show-me-as")) {
    request.shows_name = shown == "name";
  }
  const std::shared_ptr<remote::FarSide> side =
      remote::far_side_of(context.workspace(), std::nullopt);
  if (!side || !side->is_host()) {
    throw Error(
        "a leaderboard belongs to a class. In your workspace, run `labrun join` with the link from "
        "your instructor.");
  }
  const Leaderboard leaderboard = side->insist(request).leaderboard.value_or(Leaderboard());
  show(arguments.has("--json") ? leaderboard_json(leaderboard)
                               : render_leaderboard(leaderboard, output_terminal()));
  return ExitStatus::success;
}

const Registration leaderboard_registration(
    {.name = "leaderboard",
     .group = Group::measuring,
     .summary = "Show the best speeds in the class that you have joined",
     .options = {{.name = "EXERCISE",
                  .help = "Show everyone on this one, or the top of each in this lab"},
                 {.name = "--show-me-as",
                  .value = "alias|name",
                  .help = "How classmates see you from now on; at first, by an alias",
                  .choices = {"alias", "name"}},
                 json_option()},
     .run = run_leaderboard});

}  // namespace
}  // namespace labrun::leaderboard_command
