// labrun handout: the student edition of the course.
#include "grading/shipping/handout.h"

#include <fmt/core.h>

#include "cli/command.h"
#include "cli/context.h"
#include "cli/countdown.h"
#include "support/wording.h"

namespace labrun::handout_command {
namespace {

ExitStatus run(const Arguments& arguments) {
  const std::string& folder = arguments.values.at("DIR").front();
  Countdown countdown;
  const grading::Handout handout =
      grading::write_handout(open_course(arguments), folder, countdown.updates());
  countdown.finish();
  Page page(output_terminal());
  page.paragraph(fmt::format(
      "{} has the student edition: {}, with compiled references, and no solutions, answer keys or "
      "git history. Publish it as a repository of its own, or as a zip.",
      folder, counted(handout.files, "file")));
  for (const std::string& remark : handout.remarks) {
    page.paragraph(remark, Ink::yellow);
  }
  if (!handout.left_out.empty()) {
    page.gap().paragraph("Left out, since no exercise uses it and no lab lists it under 'files':");
  }
  for (const std::string& file : handout.left_out) {
    page.add("  ").paragraph(file);
  }
  show(page.text());
  return ExitStatus::success;
}

const Registration registration(
    {.name = "handout",
     .group = Group::teaching,
     .summary = "Make the students' copy of the course, without solutions or answer keys",
     .options = {{.name = "DIR", .help = "A new or empty folder", .required = true}},
     .run = run});

}  // namespace
}  // namespace labrun::handout_command
