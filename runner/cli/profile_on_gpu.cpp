#include "cli/profile_on_gpu.h"

#include "cli/compiled.h"
#include "cli/context.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "execute/card_queries.h"
#include "export/nsight.h"
#include "export/standalone.h"
#include "report/text.h"
#include "support/error.h"

namespace labrun {

ExitStatus profile_on_gpu(const Arguments& arguments) {
  if (arguments.has("--json")) {
    throw Error("--ncu shows Nsight Compute's own report, which is not JSON. Leave out --json.");
  }
  const Course course = open_course_and_projects(arguments);
  const std::string& file = arguments.values.at("FILE").front();
  const Target target = target_in(course, arguments);
  const Problem problem = load_problem(*target.exercise);
  const Source source = read_source(target.path);
  const Case test_case =
      case_in(arguments, problem).value_or(problem.timed.value_or(problem.round));
  if (!compile_or_show({.source = source, .signature = signature_of(problem)})) {
    return ExitStatus::falls_short;
  }
  const std::string report = [&] {
    const Progress progress(file);
    return profile_with_ncu(standalone_program(source, problem, test_case, seed_in(arguments)),
                            tour_card(std::nullopt),
                            [&](const std::string& step) { progress.say(step); });
  }();
  show(printable(report));
  return ExitStatus::success;
}

}  // namespace labrun
