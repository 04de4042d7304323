// labrun profile: what the simulator counts on each line of a file, or Nsight Compute on the GPU.
#include "cli/checking.h"
#include "cli/command.h"
#include "cli/context.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "compile/source.h"
#include "execute/card_queries.h"
#include "execute/check_runner.h"
#include "export/nsight.h"
#include "export/standalone.h"
#include "judge/judge.h"
#include "report/json.h"
#include "report/render.h"
#include "report/text.h"
#include "support/error.h"

namespace labrun::profile_command {
namespace {

ExitStatus profile_on_gpu(const Arguments& arguments) {
  if (arguments.has("--json")) {
    throw Error("--ncu shows Nsight Compute's own report, which is not JSON. Leave out --json.");
  }
  const Subject subject(arguments);
  const CheckRequest& request = subject.request;
  const std::optional<Case> test_case = subject.case_for_program();
  if (!test_case) {
    return ExitStatus::falls_short;
  }
  const std::string report = profile_with_ncu(
      standalone_program(request.source, request.problem, *test_case, request.seed),
      tour_card(std::nullopt), Progress(subject.file).steps());
  show(printable(report));
  return ExitStatus::success;
}

ExitStatus run(const Arguments& arguments) {
  if (arguments.has("--ncu")) {
    return profile_on_gpu(arguments);
  }
  Subject subject(arguments);
  subject.use_card(arguments.value("--card"));
  subject.request.goal = Goal::profile;
  ProfileResult result = judge_profile(*subject.target.exercise, subject.request.problem,
                                       run_check(subject.request, Progress(subject.file).steps()));
  result.file = subject.file;
  result.sources = texts_of(subject.request.source);
  show(arguments.has("--json") ? profile_json(result) : render_profile(result, output_terminal()));
  if (!result.error.empty()) {
    return ExitStatus::not_judged;
  }
  return result.profile ? ExitStatus::success : ExitStatus::falls_short;
}

const Registration registration(
    {.name = "profile",
     .group = Group::measuring,
     .summary = "Show what each line of a file costs, as counted by the simulator",
     .options = {{.name = "FILE", .help = "A file such as lab3/transpose.cu", .required = true},
                 as_option(),
                 card_option(),
                 seed_option(),
                 size_option(),
                 {.name = "--ncu",
                  .help = "Profile on the GPU with NVIDIA's Nsight Compute instead"},
                 json_option()},
     .run = run});

}  // namespace
}  // namespace labrun::profile_command
