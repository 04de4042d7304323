// labrun profile: what the simulator counts on each line of a file.
#include "cli/command.h"
#include "cli/context.h"
#include "cli/options.h"
#include "cli/profile_on_gpu.h"
#include "cli/progress.h"
#include "compile/source.h"
#include "execute/check_runner.h"
#include "judge/judge.h"
#include "report/json.h"
#include "report/render.h"
#include "workspace/chosen_card.h"

namespace labrun {
namespace {
namespace profile_command {

ProfileResult profile(const Course& course, const Arguments& arguments) {
  const std::string& file = arguments.values.at("FILE").front();
  const Target target = target_in(course, arguments);
  const Problem problem = load_problem(*target.exercise);
  const DeviceProperties card = card_for(
      target, find_workspace(course, std::filesystem::current_path()), arguments.value("--card"));
  const Progress progress(file);
  const CheckRequest request{.source = read_source(target.path),
                             .problem = problem,
                             .seed = seed_in(arguments),
                             .only_case = case_in(arguments, problem),
                             .goal = Goal::profile,
                             .card = card};
  ProfileResult result =
      judge_profile(*target.exercise, problem,
                    run_check(request, [&](const std::string& step) { progress.say(step); }));
  result.file = file;
  result.sources = texts_of(request.source);
  return result;
}

ExitStatus run(const Arguments& arguments) {
  if (arguments.has("--ncu")) {
    return profile_on_gpu(arguments);
  }
  const ProfileResult result = profile(open_course_and_projects(arguments), arguments);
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

}  // namespace profile_command
}  // namespace
}  // namespace labrun
