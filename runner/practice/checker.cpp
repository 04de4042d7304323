#include "practice/checker.h"

#include <fmt/core.h>

#include <algorithm>

#include "compile/source.h"
#include "course/sizes.h"
#include "practice/experiments.h"
#include "practice/far_check.h"
#include "practice/pictures.h"
#include "practice/untimed.h"
#include "remote/joining.h"
#include "remote/local_worker.h"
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
                   "{}/{} says where each case and its right outputs come from. If yours differ "
                   "only by rounding, see the tolerance there.",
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

// What a Result needs besides the judge's word, wherever it was judged.
struct Trimmings {
  SourceTexts sources;
  std::vector<std::string> pictures;
  std::vector<std::string> notes;

  Result added_to(Result result) const {
    result.sources = sources;
    result.pictures = pictures;
    result.notes.insert(result.notes.end(), notes.begin(), notes.end());
    return result;
  }
};

// Returns whether the far side's Result has taken the place of the simulator's.
bool ask_far_side(const FarCheck& far, Result& result, const Trimmings& trimmings,
                  const CheckOptions& options) {
  if (options.before_far_side && far.would_judge(result)) {
    Result interim = result;
    interim.judged_by = far.side.name();
    options.before_far_side(interim);
  }
  std::vector<std::string> notes;
  const std::optional<Result> judged = far.send(result, notes, options.progress);
  if (judged) {
    result = trimmings.added_to(*judged);
  }
  result.notes.insert(result.notes.end(), notes.begin(), notes.end());
  return judged.has_value();
}

// With --backend gpu, a file that only the simulator has passed is not judged.
void require_gpu_verdict(Result& result, const std::string& far_side) {
  if (result.backend == Backend::sim && is_correct(result.verdict)) {
    result = {.exercise = result.exercise,
              .seed = result.seed,
              .error = fmt::format("--backend gpu was asked for, and no GPU at {} ran the file.",
                                   far_side),
              .max_points = result.max_points,
              .notes = result.notes};
  }
}

}  // namespace

void Checker::warm_up() const {
  if (!remote::far_side_of(lookup_->workspace(), backend_)) {
    warm_up_gpu(backend_);
  }
}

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
  const std::shared_ptr<remote::FarSide> far_side =
      options.far_side ? options.far_side : remote::far_side_of(workspace, backend_);
  Trimmings trimmings{.notes = notebook.mistakes()};

  CheckRequest request{.source = read_source(target.path),
                       .problem = problem,
                       .seed = options.seed,
                       .backend = far_side ? Backend::sim : backend_,
                       .card = card_for(target, lookup_->workspace(), options.card),
                       .speed_marks = exercise.speed_marks(),
                       .animates = !options.sizes,
                       .stays_warm = pool_ != nullptr};
  if (options.photo) {
    request.only_case = photo_case(problem, *options.photo, pictures, trimmings.notes);
  } else if (options.sizes) {
    request.only_case = parse_case(problem, *options.sizes);
  }
  const Observation observation = pool_ != nullptr ? run_check(*pool_, request, options.progress)
                                                   : run_check(request, options.progress);

  Result result = remote::judge_here(lookup_->course(), exercise, request, observation,
                                     options.progress, notebook);
  trimmings.sources = texts_of(request.source);
  try {
    trimmings.pictures =
        save_pictures(observation.pictures, pictures, digest_of(trimmings.sources));
  } catch (const Error& failure) {
    trimmings.notes.push_back(fmt::format("The pictures are not saved: {}.", failure.what()));
  }
  result = trimmings.added_to(result);
  const bool counts = is_own && !request.only_case;

  // The simulator's verdict goes into the history first, so that it stands if the wait is cut
  // short. A project's worklog takes one entry for each check.
  const bool asks_far_side = far_side && !options.photo;
  bool is_credited = asks_far_side && !exercise.is_project();
  if (is_credited) {
    credit(result, target, options, std::nullopt);
  }
  if (asks_far_side) {
    const FarCheck far{*far_side,
                       lookup_->course(),
                       exercise,
                       counts ? &workspace : nullptr,
                       options.repeats_seed ? std::optional(options.seed) : std::nullopt,
                       options.sizes.value_or("")};
    is_credited = !ask_far_side(far, result, trimmings, options) && is_credited;
  }
  if (!is_credited) {
    credit(result, target, options,
           exercise.is_project() ? std::optional(experiment_of(result, exercise, problem,
                                                               observation, workspace, notebook))
                                 : std::nullopt);
  }
  if (far_side && backend_ == Backend::gpu && !exercise.worksheet) {
    require_gpu_verdict(result, far_side->name());
  }
  const bool is_set_aside = observation.not_run && result.verdict == Verdict::error;
  if (counts && (is_correct(result.verdict) || is_set_aside)) {
    note_what_is_untimed(result, lookup_->course(), exercise, far_side != nullptr);
    if (is_set_aside) {
      result.next_step = "You can skip this exercise for now. Go on: labrun next";
    }
  }
  return result;
}

}  // namespace labrun
