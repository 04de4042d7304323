// labrun tune: tries every combination of a file's tunable constants, and ranks them.
#include <fmt/core.h>

#include <algorithm>

#include "cli/checking.h"
#include "cli/command.h"
#include "cli/context.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "practice/sweep.h"
#include "report/json.h"
#include "report/render.h"

namespace labrun::tune_command {
namespace {

Tuning tuning_for(const Arguments& arguments) {
  Subject subject(arguments);
  const Target& target = subject.target;
  subject.use_card({});
  subject.request.backend = backend_in(arguments);
  const GpuAtHand gpu(
      subject.context.course(),
      target.origin == Origin::workspace ? target.workspace : subject.context.workspace(),
      subject.request.backend);
  const Progress progress(subject.file);
  Tuning tuning =
      sweep(*target.exercise, subject.request, gpu, [&](std::size_t done, std::size_t all) {
        progress.say(fmt::format("{} of {} combinations tried", done, all));
      });
  tuning.file = subject.file;
  return tuning;
}

ExitStatus run(const Arguments& arguments) {
  const Tuning tuning = tuning_for(arguments);
  show(arguments.has("--json") ? tuning_json(tuning) : render_tuning(tuning, output_terminal()));
  if (std::ranges::count(tuning.candidates, Fate::not_judged, &Candidate::fate) != 0) {
    return ExitStatus::not_judged;
  }
  return tuning.candidates.front().fate == Fate::right ? ExitStatus::success
                                                       : ExitStatus::falls_short;
}

const Registration registration(
    {.name = "tune",
     .group = Group::measuring,
     .summary = "Try every combination of a file's tile sizes, and rank them",
     .options = {{.name = "FILE",
                  .help = "A file with constants marked like `// tune: 16, 32, 64`",
                  .required = true},
                 as_option(),
                 backend_option(),
                 seed_option(),
                 size_option(),
                 json_option()},
     .run = run});

}  // namespace
}  // namespace labrun::tune_command
