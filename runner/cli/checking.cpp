#include "cli/checking.h"

#include <fmt/core.h>

#include "cli/command_context.h"
#include "cli/context.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "judge/judge.h"

namespace labrun {

Result check_with_progress(Checker& checker, const std::string& file, const Arguments& arguments) {
  std::optional<Progress> progress(file);
  const auto tell_first_verdict = [&](const Result& result) {
    progress.reset();
    const bool is_for_people = !arguments.has("--json") && !arguments.has("--json-lines") &&
                               arguments.value("--format").value_or("text") == "text";
    if (is_for_people && is_correct(result.verdict)) {
      say(fmt::format("✓ The simulator here finds {} correct. Asking {} for its speed…", file,
                      result.judged_by));
      show("\n");
    }
    progress.emplace(result.judged_by).say("sending the file");
  };
  Result result =
      checker.check(file, {.as = arguments.value("--as"),
                           .card = arguments.value("--card"),
                           .seed = seed_in(arguments),
                           .repeats_seed = arguments.has("--seed"),
                           .sizes = sizes_in(arguments),
                           .photo = arguments.value("--photo"),
                           .progress = [&](const std::string& step) { progress->say(step); },
                           .before_far_side = tell_first_verdict});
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
