// labrun check: the verdict on files or whole labs.
#include <algorithm>

#include "cli/checking.h"
#include "cli/command_context.h"
#include "cli/context.h"
#include "cli/notebook_prompts.h"
#include "cli/options.h"
#include "practice/standing.h"
#include "report/json.h"
#include "report/render.h"
#include "support/error.h"

namespace labrun::check_command {
namespace {

std::vector<std::string> files_named(const CommandContext& context, const Arguments& arguments) {
  if (!arguments.has("FILE")) {
    if (context.workspace().root == context.course().labs_folder()) {
      throw Error("outside a workspace, check needs a file or a lab. See `labrun check --help`.");
    }
    return {context.exercise(arguments.value("--as")).file()};
  }
  std::vector<std::string> files;
  for (const std::string& typed : arguments.all("FILE")) {
    std::ranges::move(context.lookup().expand(typed), std::back_inserter(files));
  }
  return files;
}

// Among many files, an untouched starter is not yet what the student is working on.
void begin_work_on(const CommandContext& context, const std::string& file,
                   const Arguments& arguments, bool alone) {
  Target target;
  try {
    target = context.lookup().find(file, arguments.value("--as"));
  } catch (const Error&) {
    return;  // The check reports it.
  }
  if (target.origin != Origin::workspace || arguments.has("--size") || arguments.has("--photo")) {
    return;
  }
  if (alone) {
    make_current(target.workspace, *target.exercise);
  }
  if (!arguments.has("--json") && arguments.value("--format") != "gcc" &&
      (alone || digest_of_file(target.path) !=
                    digest_of_file(context.course().starter_file(*target.exercise)))) {
    offer_prediction(target.workspace, *target.exercise);
  }
}

ExitStatus run(const Arguments& arguments) {
  if (arguments.has("--photo") && arguments.has("--size")) {
    throw Error("a photo has its own size, so give --photo or --size, not both.");
  }
  const bool gcc = arguments.value("--format") == "gcc";
  if (gcc && arguments.has("--json")) {
    throw Error("give --format gcc or --json, not both.");
  }
  const CommandContext context(arguments);
  Checker checker(context.lookup(), backend_in(arguments));
  const bool json = arguments.has("--json");
  const std::vector<std::string> files = files_named(context, arguments);

  std::vector<Result> results;
  ExitStatus status = ExitStatus::success;
  for (const std::string& file : files) {
    show(json || gcc || results.empty() ? "" : "\n");
    begin_work_on(context, file, arguments, files.size() == 1);
    const Result& result = results.emplace_back(check_with_progress(checker, file, arguments));
    status = std::max(status, status_of(result, arguments.has("--all-rungs")));
    if (!json) {
      show(gcc ? render_gcc(result) : render_check(result, output_terminal()));
    }
  }
  if (json) {
    show(check_json(results));
  } else if (results.size() > 1 && !gcc) {
    show("\n" + render_totals(results, output_terminal()));
  }
  return status;
}

const Registration registration(
    {.name = "check",
     .group = Group::practice,
     .summary = "Check a file or a whole lab: is it correct, and how fast is it?",
     .options = {{.name = "FILE",
                  .help =
                      "Files such as lab3/transpose.cu, or labs; by default, your current exercise",
                  .repeats = true},
                 as_option(),
                 backend_option(),
                 card_option(),
                 seed_option(),
                 size_option(),
                 {.name = "--photo", .value = "FILE.png", .help = "Run on a photo of your own"},
                 {.name = "--all-rungs",
                  .help = "Exit with status 1 if any rung fails, not only the first"},
                 {.name = "--format",
                  .value = "FORMAT",
                  .help = "With gcc, print findings as a compiler does, for an editor",
                  .choices = {"text", "gcc"}},
                 json_option()},
     .run = run});

}  // namespace
}  // namespace labrun::check_command
