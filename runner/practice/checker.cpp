#include "practice/checker.h"

#include <fmt/core.h>

#include <algorithm>

#include "course/sizes.h"
#include "execute/pass_marks.h"
#include "judge/judge.h"
#include "practice/experiments.h"
#include "practice/pictures.h"
#include "practice/source_texts.h"
#include "practice/untimed.h"
#include "support/error.h"
#include "workspace/chosen_card.h"
#include "workspace/digest.h"
#include "workspace/history.h"
#include "workspace/projects.h"

namespace labrun {
namespace {

void record(Result& result, const Target& target, const std::optional<Experiment>& experiment) {
  try {
    Attempt attempt = attempt_of(result);
    attempt.experiment = experiment;
    append_attempt(target.workspace.history_file(), attempt);
  } catch (const Error& failure) {
    result.notes.push_back(
        fmt::format("This check could not be added to your score: {}.", failure.what()));
  }
}

std::string next_step(const Result& result) {
  if (result.verdict == Verdict::error) {
    return "";
  }
  if (!result.worksheet.empty() && is_correct(result.verdict)) {
    return result.verdict == Verdict::passed
               ? fmt::format("See it on the roofline: labrun roofline {}.cu", result.exercise)
               : "Fill it in: labrun worksheet " + result.exercise;
  }
  return result.verdict == Verdict::passed ? "Go on: labrun next"
                                           : "Stuck? labrun hint " + result.exercise;
}

std::string next_step_in_project(const Result& result, const Exercise& project) {
  if (result.verdict != Verdict::failed) {
    return result.verdict == Verdict::error
               ? ""
               : fmt::format(
                     "See each line's cost: labrun profile {0}\nThen say what you will "
                     "change: labrun predict {0} --because \"...\"",
                     project.name);
  }
  return std::ranges::count(result.findings, FindingKind::wrong_value, &Finding::kind) == 0
             ? ""
             : fmt::format(
                   "Your outputs are compared with the baseline's. If they differ only by "
                   "rounding, see the tolerance in {}/{}.",
                   project.id(), project_grader);
}

void credit(Result& result, const Target& target, const CheckOptions& options,
            const std::optional<Experiment>& experiment) {
  if (options.sizes || options.photo) {
    result.notes.push_back(
        fmt::format("A run with {} {}.", options.photo ? "--photo" : "--size",
                    experiment ? "is left out of the project's worklog" : "earns no points"));
  } else if (target.origin == Origin::solution) {
    result.points = 0;
    result.pending_points = 0;
    result.notes.emplace_back("This is one of the course's solutions, so it earns no points.");
  } else if (target.origin == Origin::workspace) {
    record(result, target, experiment);
    result.next_step =
        experiment ? next_step_in_project(result, *target.exercise) : next_step(result);
  } else if (experiment) {
    result.notes.push_back(
        fmt::format("This file is not {}, so the check is left out of its worklog.",
                    target.exercise->file().string()));
  } else if (result.points + result.pending_points > 0) {
    result.notes.push_back(fmt::format("Only your workspace's {} counts towards your score.",
                                       target.exercise->file().string()));
  }
}

Exercise marks_for_gpu(const Course& course, const Target& target, const std::string& gpu,
                       const CheckOptions& options) {
  const bool works_in_starter =
      std::filesystem::exists(Workspace{course.labs_folder()}.history_file()) ||
      target.path == course.starter_file(*target.exercise);
  return with_measured_marks(
      course, *target.exercise, gpu, !works_in_starter, [&](const std::string&) {
        if (options.progress) {
          options.progress("timing the course's solutions on this GPU, once");
        }
      });
}

}  // namespace

Result Checker::check(const std::string& file, const CheckOptions& options) {
  Result result{.backend = backend_.value_or(Backend::sim), .seed = options.seed};
  try {
    const Target target = lookup_->find(file, options.as);
    result.exercise = target.exercise->id();
    result.max_points = target.exercise->max_points();
    result = check(target, options);
  } catch (const Error& failure) {
    result.error = failure.what();
  }
  result.file = file;
  return result;
}

Result Checker::check(const Target& target, const CheckOptions& options) {
  const Exercise& exercise = *target.exercise;
  const Problem problem = load_problem(exercise);
  const bool is_own = target.origin == Origin::workspace;
  const Workspace& workspace = is_own ? target.workspace : lookup_->workspace();
  const std::filesystem::path pictures = workspace.pictures_folder() / exercise.id();
  const Notebook notebook =
      is_own ? Notebook::load(workspace.notebook_file(exercise.lab)) : Notebook();
  std::vector<std::string> notes = notebook.mistakes();

  CheckRequest request{.source = read_source(target.path),
                       .problem = problem,
                       .seed = options.seed,
                       .backend = backend_,
                       .card = card_for(target, lookup_->workspace(), options.card),
                       .speed_marks = exercise.speed_marks(),
                       .animates = !options.sizes,
                       .stays_warm = pool_ != nullptr};
  if (options.photo) {
    request.only_case = photo_case(problem, *options.photo, pictures, notes);
  } else if (options.sizes) {
    request.only_case = parse_case(problem, *options.sizes);
  }
  const Observation observation = pool_ != nullptr ? run_check(*pool_, request, options.progress)
                                                   : run_check(request, options.progress);
  const Exercise marked =
      observation.timing && !request.only_case
          ? marks_for_gpu(lookup_->course(), target, observation.device.name, options)
          : exercise;

  Result result = judge(marked, problem, observation,
                        request.only_case ? Coverage::one_case : Coverage::all_cases, notebook);
  result.sources = texts_of(request.source);
  result.notes.insert(result.notes.end(), notes.begin(), notes.end());
  try {
    result.pictures = save_pictures(observation.pictures, pictures, digest_of(result.sources));
  } catch (const Error& failure) {
    result.notes.push_back(fmt::format("The pictures are not saved: {}.", failure.what()));
  }
  std::optional<Experiment> experiment;
  if (exercise.is_project()) {
    experiment = experiment_of(result, exercise, problem, observation, workspace, notebook);
  }
  credit(result, target, options, experiment);
  if (is_own && !request.only_case && (is_correct(result.verdict) || observation.not_run)) {
    note_what_is_untimed(result, lookup_->course(), exercise);
    if (observation.not_run) {
      result.next_step = "You can skip this exercise for now. Go on: labrun next";
    }
  }
  return result;
}

}  // namespace labrun
