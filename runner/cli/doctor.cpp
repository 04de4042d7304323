// labrun doctor: what works on this machine, and what to do about the rest.
#include "practice/doctor.h"

#include <algorithm>

#include "cli/context.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "report/json.h"
#include "report/render_practice.h"

namespace labrun::doctor_command {
namespace {

std::vector<DoctorTest> checkups_with_progress(const Arguments& arguments) {
  const Progress progress("doctor", "testing this machine");
  return run_checkups([&] { return open_course(arguments); });
}

ExitStatus run(const Arguments& arguments) {
  const std::vector<DoctorTest> checkups = checkups_with_progress(arguments);
  show(arguments.has("--json") ? checkups_json(checkups)
                               : render_checkups(checkups, output_terminal()));
  return std::ranges::count(checkups, Health::broken, &DoctorTest::health) == 0
             ? ExitStatus::success
             : ExitStatus::not_judged;
}

const Registration registration(
    {.name = "doctor",
     .group = Group::setting_up,
     .summary = "Test that the compiler, the simulator and the GPU work",
     .options = {json_option()},
     .run = run});

}  // namespace
}  // namespace labrun::doctor_command
