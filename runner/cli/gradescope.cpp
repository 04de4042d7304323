// labrun gradescope: an autograder zip, and what that zip runs.
#include <fmt/core.h>

#include "cli/context.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "grading/shipping/autograder.h"

namespace labrun::gradescope_command {
namespace {

ExitStatus run(const Arguments& arguments) {
  const Course course = open_course(arguments);
  if (const std::optional<std::string> root = arguments.value("--run")) {
    return grading::run_autograder(course, *root) ? ExitStatus::success : ExitStatus::not_judged;
  }
  const grading::Selection selection = grading::select(course, arguments.all("--only"));
  const grading::AutograderSettings settings{
      seed_in(arguments), arguments.has("--allow-unconfined"), arguments.value("--adjustments")};
  const std::string zip = arguments.value("--out").value_or("autograder.zip");
  {
    const Progress progress(zip, "packing labrun and the compiler");
    grading::write_autograder(selection, settings, zip);
  }
  say(fmt::format(
      "{} ({} MB) grades {} with seed {}. Upload it under Configure Autograder. It uses the "
      "simulator and measures no speed, so evidence alone earns a rung.",
      zip, std::filesystem::file_size(zip) / 1'000'000, selection.title(), settings.seed));
  return ExitStatus::success;
}

const Registration registration(
    {.name = "gradescope",
     .group = Group::teaching,
     .summary = "Build an autograder zip for Gradescope",
     .options =
         {{.name = "--out",
           .value = "FILE",
           .help = "The zip file to write; by default, autograder.zip"},
          only_option(),
          {.name = "--seed",
           .value = "N",
           .help = "The seed for everyone's inputs; by default, a random one"},
          {.name = "--adjustments",
           .value = "FILE",
           .help = "An adjustments file, with a late rule, notebook points and students' entries"},
          unconfined_option(),
          {.name = "--run",
           .value = "DIR",
           .help = "Grade DIR/submission; only the zip's own script needs to give this"}},
     .run = run});

}  // namespace
}  // namespace labrun::gradescope_command
