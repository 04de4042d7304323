// labrun worker: the far end of `join --command` and of `host --worker`, which start it themselves.
#include "cli/context.h"
#include "cli/options.h"
#include "remote/stream_worker.h"

namespace labrun::worker_command {
namespace {

ExitStatus run_worker(const Arguments& arguments) {
  constexpr unsigned seconds_in_a_day = 86400;
  const std::optional<unsigned> idle = whole_number_in(arguments, "--idle", 1, seconds_in_a_day);
  remote::work_on_streams(find_course(course_places(arguments)), backend_in(arguments), idle);
}

const Registration worker_registration(
    {.name = "worker",
     .group = Group::setting_up,
     .summary = "Answer another labrun on standard input and output; join and host start it",
     .options = {backend_option(),
                 {.name = "--idle", .value = "SECONDS", .help = "End after so long with no work"}},
     .run = run_worker});

}  // namespace
}  // namespace labrun::worker_command
