// labrun calibrate: pass marks for this GPU, from the solutions' speeds on it.
#include <fmt/core.h>

#include <algorithm>

#include "cli/context.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "course/calibration.h"
#include "execute/pass_marks.h"
#include "grading/judging/machine.h"
#include "grading/selection.h"
#include "support/error.h"
#include "support/wording.h"

namespace labrun::calibrate_command {
namespace {

constexpr std::string_view row_format = "  {:<20} {:>9} {:>9} {:>9} {:>9} {:>7}";

std::string percent(std::optional<double> value) {
  return value ? figure(*value) + "%" : "-";
}

void add_proposal(Page& page, const ProposedMark& proposal, const Exercise& exercise,
                  const std::string& gpu) {
  const Rung& rung = *std::ranges::find(exercise.rungs, proposal.rung, &Rung::name);
  const std::string margin =
      proposal.solution ? fmt::format("{:+.0f}%", 100 * (*proposal.solution / proposal.mark - 1))
                        : "-";
  page.add(fmt::format(row_format, rung.name, percent(proposal.below), percent(proposal.solution),
                       percent(rung.speed.value_or(SpeedMarks()).on(gpu).percent),
                       percent(proposal.mark), margin));
  page.end_line();
  if (!proposal.separates) {
    page.add("  ").paragraph(
        "This rung asks only for speed, but on this GPU the file of the rung below is about as "
        "fast. So no pass mark can tell them apart.",
        Ink::yellow);
  }
}

ExitStatus run(const Arguments& arguments) {
  const Course course = open_course(arguments);
  const grading::Selection selection = grading::select(course, arguments.all("--only"));
  const grading::Gpus gpus = grading::find_gpus("");
  if (gpus.visible.empty()) {
    throw Error("There is no usable GPU: {}. Calibrate on the machine that you will grade on.",
                gpus.absence);
  }
  const std::string& gpu = gpus.properties.name;
  show(fmt::format("{}\n\n", gpu) +
       fmt::format(row_format, "rung", "below", "solution", "old mark", "new mark", "margin") +
       "\n");

  CardMarks marks;
  ExitStatus status = ExitStatus::success;
  for (const Exercise* exercise : selection.exercises) {
    if (exercise->speed_marks().empty()) {
      continue;
    }
    Page page(output_terminal());
    page.paragraph(exercise->id(), Ink::bold);
    try {
      const auto speeds = measure_solutions(course, *exercise, Progress("Measuring").steps());
      for (const ProposedMark& proposal : propose_marks(*exercise, speeds)) {
        add_proposal(page, proposal, *exercise, gpu);
        marks[exercise->id()][proposal.rung] = proposal.mark;
      }
      if (!marks.contains(exercise->id())) {
        throw Error("It has no solution to measure.");
      }
    } catch (const CardLacksFeature& lack) {
      page.add("  ").paragraph("Skipped, because this GPU cannot run it. " +
                               as_sentence(lack.what()));
    } catch (const Error& failure) {
      page.add("  ").paragraph(fmt::format("Its pass marks stay as they are. {}", failure.what()),
                               Ink::red);
      status = ExitStatus::not_judged;
    }
    show(page.text());
  }

  show("\n");
  if (marks.empty() || arguments.has("--dry-run")) {
    say("Nothing was saved.");
  } else {
    save_calibration(course, gpu, marks);
    say(
        fmt::format("Saved the pass marks of {} in {}. Hand that file out with the course, so that "
                    "students aim at the same speeds.",
                    counted(marks.size(), "exercise"), calibration_file(course).string()));
  }
  return status;
}

const Registration registration(
    {.name = "calibrate",
     .group = Group::teaching,
     .summary = "Measure the solutions on this GPU, and save pass marks for its model",
     .options = {only_option(),
                 {.name = "--dry-run", .help = "Show the new pass marks, but do not save them"}},
     .run = run});

}  // namespace
}  // namespace labrun::calibrate_command
