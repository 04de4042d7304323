// labrun device: the tour of the student's own card.
#include "cli/command.h"
#include "cli/context.h"
#include "cli/options.h"
#include "execute/card_queries.h"
#include "report/render_roofline.h"

namespace labrun {
namespace {
namespace device_command {

ExitStatus run(const Arguments& arguments) {
  const Tour tour = tour_card(backend_in(arguments));
  show(arguments.has("--json") ? tour_json(tour) : render_tour(tour, output_terminal()));
  return ExitStatus::success;
}

const Registration registration(
    {.name = "device",
     .group = Group::measuring,
     .summary = "Describe your GPU: its processors (SMs) and each kind of memory",
     .options = {backend_option(), json_option()},
     .run = run});

}  // namespace device_command
}  // namespace
}  // namespace labrun
