// labrun record: times the course's kernels, for the students who have no GPU.
#include <fmt/core.h>

#include "cli/command.h"
#include "cli/context.h"
#include "cli/course_kernels.h"
#include "execute/card_queries.h"
#include "report/render_roofline.h"
#include "support/error.h"
#include "support/wording.h"
#include "workspace/rooflines.h"

namespace labrun::record_command {
namespace {

// What a partial run keeps. Times from two cards cannot share a roofline.
Roofline earlier_recordings(const Course& course, const std::string& device) {
  const std::optional<Roofline> earlier =
      read_roofline(recordings_file(course), Provenance::recorded);
  if (earlier && earlier->roofs.device != device) {
    throw Error(
        "the other recordings are from the {}, and this is the {}. Run `labrun record` "
        "without naming a lab, to record them all again.",
        earlier->roofs.device, device);
  }
  return earlier.value_or(Roofline());
}

std::string line_for(const TimedKernel& kernel) {
  const std::string name = kernel.exercise + (kernel.rung.empty() ? "" : "." + kernel.rung);
  return fmt::format("{:<36} {:>10} {:>6}% of its baseline  {}", name, time_in_words(kernel.ms),
                     figure(kernel.percent_of_baseline.value_or(0)), kernel.test_case);
}

ExitStatus run(const Arguments& arguments) {
  const Course course = open_course(arguments);
  Selection selection;
  if (arguments.has("LAB")) {
    selection.named = exercises_named(course, arguments.values.at("LAB"));
  }
  const Tour card = tour_card(std::nullopt);
  if (!card.no_gpu.empty()) {
    throw Error("recording needs a GPU, and there is none: {}.", card.no_gpu);
  }
  Roofline recordings =
      selection.named.empty() ? Roofline() : earlier_recordings(course, card.device.name);
  recordings.roofs = measure_roofs(card.device);

  ExitStatus status = ExitStatus::success;
  for (const Exercise* exercise : course.exercises()) {
    if (!selection.includes(*exercise)) {
      continue;
    }
    Page page(output_terminal());
    std::vector<TimedKernel> kernels;
    try {
      kernels = time_course_kernels(course, *exercise);
    } catch (const Error& failure) {
      page.paragraph(as_sentence(failure.what()), Ink::red);
      status = ExitStatus::falls_short;
    }
    replace_kernels(recordings, *exercise, kernels);
    for (const TimedKernel& kernel : kernels) {
      page.add(line_for(kernel)).end_line();
    }
    show(page.text());
  }
  write_roofline(recordings_file(course), recordings);
  say(fmt::format("{} now has {} from the {}.", recordings_file(course).string(),
                  counted(recordings.kernels.size(), "recording"), card.device.name));
  return status;
}

const Registration registration(
    {.name = "record",
     .group = Group::teaching,
     .summary = "Time the given kernels and the solutions, for students with no GPU",
     .options = {{.name = "LAB",
                  .help = "Only these labs or exercises; the other recordings stay",
                  .repeats = true}},
     .run = run});

}  // namespace
}  // namespace labrun::record_command
