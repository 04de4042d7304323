#include "workspace/rooflines.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/error.h"
#include "support/wording.h"
#include "workspace/history.h"
#include "workspace/notebook.h"

namespace labrun {
namespace {

std::optional<Regime> prediction_for(const Exercise& exercise, const Workspace& workspace,
                                     const std::string& label) {
  return Notebook::load(workspace.notebook_file(exercise.lab)).regime(exercise, label);
}

// Adds the run that the score has as the best, among those on the roofline's own GPU.
void add_own(Roofline& shown, const Exercise& exercise, const std::vector<Attempt>& history,
             const CurrentDigest& current_digest) {
  std::vector<const Attempt*> attempts;
  for (const Attempt& attempt : history) {
    if (attempt.exercise == exercise.id() &&
        (!attempt.speed || attempt.device == shown.roofs.device)) {
      attempts.push_back(&attempt);
    }
  }
  const auto is_timed = [](const Attempt* attempt) { return attempt->speed.has_value(); };
  if (exercise.worksheet || std::ranges::none_of(attempts, is_timed)) {
    return;
  }
  const Problem problem = load_problem(exercise);
  if (!is_on_roofline(problem)) {
    return;
  }
  // A student can change a project's timed case, and an older time says nothing of the new one.
  const Sizes& sizes = problem.timed.value().sizes;
  std::erase_if(attempts, [&](const Attempt* attempt) {
    return attempt->speed && attempt->experiment &&
           attempt->experiment->timed_case != describe(problem, sizes);
  });
  if (const auto best = score_exercise(exercise, current_digest, attempts).best_speed) {
    shown.kernels.push_back(timed_kernel(exercise, problem, sizes, *best));
  } else {
    shown.notes.push_back(fmt::format(
        "The current version of your {} has not been timed, so it is left out.", exercise.id()));
  }
}

void add_kept(Roofline& shown, const Roofline& kept, const Exercise& exercise,
              const Workspace& workspace, bool lower_rungs) {
  for (TimedKernel kernel : kept.kernels) {
    if (kernel.exercise == exercise.id() && (lower_rungs || kernel.rung.empty())) {
      if (kernel.author == Authorship::given) {
        kernel.predicted = prediction_for(exercise, workspace, kernel.test_case);
      }
      shown.kernels.push_back(kernel);
    }
  }
}

}  // namespace

std::filesystem::path recordings_file(const Course& course) {
  return course.root / "recordings.json";
}

std::filesystem::path remembered_file(const Workspace& workspace) {
  return workspace.record_file().replace_filename("roofline.json");
}

Roofline recorded_roofline(const Course& course) {
  Roofs sheet = h100_data_sheet();
  Roofline recorded =
      read_roofline(recordings_file(course), Provenance::recorded).value_or(Roofline{sheet});
  if (recorded.roofs.device == sheet.device) {
    sheet.launch_ms = recorded.roofs.launch_ms;
    recorded.roofs = sheet;
  }
  return recorded;
}

bool Selection::includes(const Exercise& exercise) const {
  return named.empty() || std::ranges::find(named, &exercise) != named.end();
}

bool Selection::hides(const Exercise& exercise, const Workspace& workspace) const {
  if (all || !exercise.worksheet) {
    return false;
  }
  const Problem problem = load_problem(exercise);
  return std::ranges::any_of(exercise.worksheet->cases, [&](const Sizes& sizes) {
    return !prediction_for(exercise, workspace, describe(problem, sizes));
  });
}

Roofline select_kernels(const Roofline& kept, const Course& course, const Workspace& workspace,
                        const Selection& selection, const CurrentDigest& current_digest) {
  Roofline shown{.roofs = kept.roofs, .no_gpu = kept.no_gpu, .notes = kept.notes};
  const std::vector<Attempt> history = read_history(workspace.history_file());
  const bool in_full = selection.all || !selection.named.empty();
  std::vector<std::string> hidden;
  for (const Lab& lab : course.labs) {
    for (const Exercise& exercise : lab.exercises) {
      if (!selection.includes(exercise)) {
        continue;
      }
      if (selection.hides(exercise, workspace)) {
        hidden.push_back(exercise.id());
      } else if (in_full || !lab.track) {
        add_kept(shown, kept, exercise, workspace, in_full);
      }
      try {
        add_own(shown, exercise, history, current_digest);
      } catch (const Error& mistake) {
        shown.notes.push_back(fmt::format("{} is left out: {}", exercise.id(), mistake.what()));
      }
    }
  }
  if (!hidden.empty()) {
    shown.notes.push_back(
        fmt::format("Predict first: `labrun worksheet {}`. The given kernel of {} appears here "
                    "once its regimes "
                    "are predicted, or with --all.",
                    hidden.front(), listed(hidden, "or")));
  } else if (shown.kernels.empty()) {
    shown.notes.emplace_back(
        "No kernel to show yet. Yours appears here once `labrun check` has timed it on a GPU.");
  }
  return shown;
}

Roofline known_roofline(const Course& course, const Workspace& workspace,
                        const Selection& selection, const CurrentDigest& current_digest) {
  std::optional<Roofline> kept = read_roofline(remembered_file(workspace), Provenance::measured);
  if (!kept) {
    kept = recorded_roofline(course);
    kept->no_gpu = "`labrun roofline` has not measured one in this workspace";
  }
  return select_kernels(*kept, course, workspace, selection, current_digest);
}

void replace_kernels(Roofline& roofline, const Exercise& exercise,
                     const std::vector<TimedKernel>& kernels) {
  std::erase_if(roofline.kernels,
                [&](const TimedKernel& kernel) { return kernel.exercise == exercise.id(); });
  roofline.kernels.insert(roofline.kernels.end(), kernels.begin(), kernels.end());
}

bool is_on_roofline(const Problem& problem) {
  return problem.timed && !problem.crosses_link();
}

TimedKernel timed_kernel(const Exercise& exercise, const Problem& problem, const Sizes& sizes,
                         const Timing& timing) {
  return {.exercise = exercise.id(),
          .test_case = describe(problem, sizes),
          .work = {problem.flops(sizes), problem.bytes(sizes), timing.launches, problem.arithmetic},
          .ms = timing.ms,
          .percent_of_baseline = timing.percent()};
}

}  // namespace labrun
