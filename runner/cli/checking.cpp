#include "cli/checking.h"

#include "cli/command_context.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "judge/judge.h"

namespace labrun {

Result check_with_progress(Checker& checker, const std::string& file, const Arguments& arguments) {
  const Progress progress(file);
  Result result =
      checker.check(file, {.as = arguments.value("--as"),
                           .card = arguments.value("--card"),
                           .seed = seed_in(arguments),
                           .sizes = sizes_in(arguments),
                           .photo = arguments.value("--photo"),
                           .progress = [&](const std::string& step) { progress.say(step); }});
  for (std::string& picture : result.pictures) {
    picture = path_from_here(picture);
  }
  return result;
}

ExitStatus status_of(const Result& result, bool all_rungs) {
  if (result.verdict == Verdict::error) {
    return ExitStatus::not_judged;
  }
  return reaches(result, all_rungs) ? ExitStatus::success : ExitStatus::falls_short;
}

}  // namespace labrun
