// labrun verify: the test of the course itself.
#include "verify/verify.h"

#include <fmt/core.h>

#include <algorithm>

#include "cli/command.h"
#include "cli/context.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "model/cards.h"
#include "report/json.h"
#include "report/render.h"

namespace labrun::verify_command {
namespace {

Verification verify_with_progress(const Arguments& arguments) {
  const Progress progress("verify");
  return verify(
      open_course(arguments),
      {.only = arguments.all("LAB"),
       .backend = backend_in(arguments),
       .card = arguments.has("--card") ? card_named(arguments.all("--card").back()).properties
                                       : course_card(),
       .seed = seed_in(arguments),
       .progress = [&](const Claim& claim, std::size_t done, std::size_t all) {
         progress.say(fmt::format("{} of {}, {}", done, all, claim.subject));
       }});
}

ExitStatus run(const Arguments& arguments) {
  const Verification verification = verify_with_progress(arguments);
  show(arguments.has("--json") ? verification_json(verification)
                               : render_verification(verification, output_terminal()));
  if (std::ranges::any_of(verification.claims,
                          [](const Claim& claim) { return !claim.not_judged.empty(); })) {
    return ExitStatus::not_judged;
  }
  return std::ranges::all_of(verification.claims, &Claim::holds) ? ExitStatus::success
                                                                 : ExitStatus::falls_short;
}

const Registration registration(
    {.name = "verify",
     .group = Group::teaching,
     .summary = "Test the course: its solutions, starters, graders and files",
     .options = {{.name = "LAB", .help = "Labs or exercises; all by default", .repeats = true},
                 backend_option(),
                 card_option(),
                 seed_option(),
                 json_option()},
     .run = run});

}  // namespace
}  // namespace labrun::verify_command
