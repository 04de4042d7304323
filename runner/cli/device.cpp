// labrun device: the tour of the student's own card.
#include "cli/command.h"
#include "cli/context.h"
#include "cli/options.h"
#include "execute/card_queries.h"
#include "practice/gpu_at_hand.h"
#include "remote/joining.h"
#include "report/render_roofline.h"
#include "workspace/workspace.h"

namespace labrun::device_command {
namespace {

// Only a far side needs the course.
Tour card_at_hand(const Arguments& arguments) {
  const std::optional<Workspace> workspace = workspace_above(std::filesystem::current_path());
  return workspace && remote::far_side_of(*workspace, backend_in(arguments))
             ? GpuAtHand(open_course(arguments), *workspace, backend_in(arguments)).card()
             : tour_card(backend_in(arguments));
}

ExitStatus run(const Arguments& arguments) {
  const Tour tour = card_at_hand(arguments);
  show(arguments.has("--json") ? tour_json(tour) : render_tour(tour, output_terminal()));
  return ExitStatus::success;
}

const Registration registration(
    {.name = "device",
     .group = Group::measuring,
     .summary = "Describe your GPU: its processors (SMs) and each kind of memory",
     .options = {backend_option(), json_option()},
     .run = run});

}  // namespace
}  // namespace labrun::device_command
