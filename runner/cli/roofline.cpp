// labrun roofline: the card's roofs, and the kernels under them.
#include <fmt/core.h>

#include "cli/command.h"
#include "cli/context.h"
#include "cli/course_kernels.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "practice/gpu_at_hand.h"
#include "practice/standing.h"
#include "report/render_roofline.h"
#include "support/error.h"
#include "support/lists.h"
#include "support/wording.h"
#include "workspace/rooflines.h"

namespace labrun::roofline_command {
namespace {

// Whether the remembered times are of just the sizes that the worksheet has now.
bool is_remembered(const Roofline& roofline, const Exercise& exercise) {
  const Problem problem = load_problem(exercise);
  std::vector<std::string> kept;
  for (const TimedKernel& kernel : roofline.kernels) {
    if (kernel.exercise == exercise.id()) {
      kept.push_back(kernel.test_case);
    }
  }
  return kept == mapped(exercise.worksheet->cases,
                        [&](const Sizes& sizes) { return describe(problem, sizes); });
}

// Measures whatever the workspace does not remember of this card.
Roofline own_roofline(const Course& course, const Workspace& workspace, const Selection& selection,
                      const GpuAtHand& gpu, bool afresh) {
  const DeviceProperties& device = gpu.card().device;
  const std::filesystem::path file = remembered_file(workspace);
  Roofline roofline =
      afresh ? Roofline() : read_roofline(file, Provenance::measured).value_or(Roofline());
  bool changed = roofline.roofs.device != device.name;
  if (changed) {
    const Progress progress(device.name, "measuring its roofs");
    roofline = {gpu.measure_roofs()};
  }
  for (const Exercise* exercise : course.exercises()) {
    if (!exercise->worksheet || !selection.includes(*exercise) ||
        selection.hides(*exercise, workspace) || is_remembered(roofline, *exercise)) {
      continue;
    }
    try {
      replace_kernels(roofline, *exercise, time_course_kernels(course, *exercise, &gpu));
      changed = true;
    } catch (const Error& failure) {
      roofline.notes.push_back(as_sentence(failure.what()));
    }
  }
  try {
    if (changed) {
      write_roofline(file, roofline);
    }
  } catch (const Error& failure) {
    roofline.notes.push_back(
        fmt::format("These figures could not be saved for next time: {}.", failure.what()));
  }
  return roofline;
}

ExitStatus run(const Arguments& arguments) {
  const Course course = open_course_and_projects(arguments);
  Workspace workspace = find_workspace(course, std::filesystem::current_path());
  Selection selection{.all = arguments.has("--all")};
  if (arguments.has("FILE")) {
    selection.named = exercises_named(course, arguments.values.at("FILE"));
    workspace = workspace_above(*arguments.value("FILE")).value_or(workspace);
  }
  const GpuAtHand gpu(course, workspace, backend_in(arguments));
  const Tour& card = gpu.card();
  Roofline kept = card.no_gpu.empty() ? own_roofline(course, workspace, selection, gpu,
                                                     arguments.has("--remeasure"))
                                      : recorded_roofline(course);
  kept.no_gpu = card.no_gpu;
  const Roofline shown = select_kernels(kept, course, workspace, selection, digests_in(workspace));
  show(arguments.has("--json") ? roofline_json(shown) : render_roofline(shown, output_terminal()));
  return ExitStatus::success;
}

const Registration registration(
    {.name = "roofline",
     .group = Group::measuring,
     .summary = "Measure your GPU's limits (roofs), and draw your kernels under them",
     .options = {{.name = "FILE", .help = "Only these files or labs", .repeats = true},
                 {.name = "--all",
                  .help = "Show every kernel, even those that you have not predicted yet"},
                 {.name = "--remeasure", .help = "Measure again, and do not use the saved figures"},
                 backend_option(),
                 json_option()},
     .run = run});

}  // namespace
}  // namespace labrun::roofline_command
