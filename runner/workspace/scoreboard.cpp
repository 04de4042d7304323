#include "workspace/scoreboard.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "support/error.h"

namespace labrun {
namespace {

// Points come from the course as it is now, and a rung added since the attempt is unverified.
ExerciseScore score_of(const Exercise& exercise, const Attempt& attempt) {
  ExerciseScore score{
      .exercise = &exercise, .verdict = attempt.verdict, .evidence = attempt.evidence};
  score.points.most = exercise.max_points();
  bool blocked = !is_correct(attempt.verdict);
  for (const Rung& rung : exercise.rungs) {
    const auto recorded = attempt.rungs.find(rung.name);
    const RungState state =
        recorded == attempt.rungs.end() ? RungState::unverified : recorded->second;
    blocked |= state == RungState::failed;
    score.rungs.push_back(blocked ? RungState::failed : state);
    if (!blocked) {
      (state == RungState::passed ? score.points.earned : score.points.pending) += rung.points;
      if (state == RungState::unmeasured && !rung.evidence.empty()) {
        score.points.untimed += rung.points;
      }
    }
  }
  return score;
}

// A mistake in a grader is for a check of that exercise to report.
bool is_gpu_only(const Exercise& exercise) {
  try {
    return load_problem(exercise).gpu_only;
  } catch (const Error&) {
    return false;
  }
}

// The history tells whether a GPU is at hand: the latest check of all, or of this exercise, had
// none.
void set_aside_if_beyond_reach(ExerciseScore& score, const std::vector<const Attempt*>& attempts,
                               const Attempt& latest) {
  const bool lacks_gpu = latest.backend == Backend::sim ||
                         (!attempts.empty() && attempts.back()->backend == Backend::sim);
  if (!score.verdict && lacks_gpu && is_gpu_only(*score.exercise)) {
    score.needs_gpu = true;
    score.points.need_gpu = score.points.most;
  }
}

std::string arithmetic_of(const Problem& problem) {
  if (problem.arithmetic == Arithmetic::fp32) {
    return "FP32";
  }
  const std::string_view type = name_of(problem.arguments.front().type);
  return fmt::format("{} on tensor cores", type == "__nv_bfloat16" ? "BF16"
                                           : type == "__half"      ? "FP16"
                                                                   : type);
}

void describe_ladder(LabScore& lab) {
  for (const LadderStep& step : lab.lab->ladder) {
    const Problem problem = load_problem(*lab.of(step).exercise);
    if (lab.ladder_work.empty()) {
      lab.ladder_baseline = name_of(problem.baseline);
    }
    lab.ladder_work.push_back(
        {arithmetic_of(problem), problem.timed ? problem.flops(problem.timed->sizes) : 0});
  }
}

}  // namespace

// The best attempt stands, so that a check with no GPU takes no measured rung away. An attempt
// that found the file wrong cancels those before it.
ExerciseScore score_exercise(const Exercise& exercise, const CurrentDigest& current_digest,
                             const std::vector<const Attempt*>& attempts) {
  ExerciseScore best{.exercise = &exercise, .points = {.most = exercise.max_points()}};
  const auto is_judged = [](const Attempt* attempt) { return attempt->verdict != Verdict::error; };
  if (std::ranges::none_of(attempts, is_judged)) {
    return best;
  }
  const std::string digest = current_digest(exercise);
  std::optional<Timing> fastest;
  std::optional<Figures> figures;
  for (const Attempt* attempt : attempts) {
    if (attempt->digest != digest || !is_judged(attempt)) {
      continue;
    }
    ExerciseScore score = score_of(exercise, *attempt);
    if (!is_correct(attempt->verdict)) {
      fastest.reset();
      figures.reset();
      best = std::move(score);
      continue;
    }
    const std::optional<Timing>& speed = attempt->speed;
    if (score.points.earned > best.points.earned ||
        (score.points.earned == best.points.earned && (speed || !fastest))) {
      best = std::move(score);
    }
    if (!fastest || (speed && speed->percent() > fastest->percent())) {
      fastest = speed;
      figures = attempt->figures;
    }
  }
  best.best_speed = fastest;
  best.figures = figures;
  best.stale = !best.verdict;
  return best;
}

Points& Points::operator+=(const Points& other) {
  earned += other.earned;
  pending += other.pending;
  most += other.most;
  untimed += other.untimed;
  need_gpu += other.need_gpu;
  return *this;
}

Points points_of(const Result& result) {
  return {result.points, result.pending_points, result.max_points, result.untimed_points()};
}

const ExerciseScore& LabScore::of(const LadderStep& step) const {
  return *std::ranges::find(exercises, step.exercise,
                            [](const ExerciseScore& score) { return score.exercise->name; });
}

bool LabScore::is_complete() const {
  return std::ranges::none_of(exercises, &ExerciseScore::is_open);
}

bool LabScore::mixes_arithmetic() const {
  return std::ranges::any_of(ladder_work, [&](const LadderWork& work) {
    return work.arithmetic != ladder_work.front().arithmetic;
  });
}

const ExerciseScore& Scoreboard::of(const Exercise& exercise) const {
  const auto lab =
      std::ranges::find(labs, exercise.lab, [](const LabScore& one) { return one.lab->id; });
  return lab->of({exercise.name});
}

const Exercise* Scoreboard::next_after(const Exercise* exercise) const {
  bool is_past = exercise == nullptr;
  for (const LabScore& lab : labs) {
    for (const ExerciseScore& score : lab.exercises) {
      if (is_past && score.is_open()) {
        return score.exercise;
      }
      is_past |= score.exercise == exercise;
    }
  }
  return exercise == nullptr ? nullptr : next_after(nullptr);
}

Scoreboard score(const Course& course, const std::vector<Attempt>& history,
                 const CurrentDigest& current_digest) {
  std::map<std::string, std::vector<const Attempt*>> attempts;
  for (const Attempt& attempt : history) {
    attempts[attempt.exercise].push_back(&attempt);
  }
  Scoreboard board;
  for (const Lab& lab : course.labs) {
    LabScore& lab_score = board.labs.emplace_back(LabScore{.lab = &lab});
    // The graders of a lab that is not begun are left unread.
    const bool is_begun = std::ranges::any_of(
        lab.exercises, [&](const Exercise& exercise) { return !attempts[exercise.id()].empty(); });
    for (const Exercise& exercise : lab.exercises) {
      const std::vector<const Attempt*>& own = attempts[exercise.id()];
      ExerciseScore& score =
          lab_score.exercises.emplace_back(score_exercise(exercise, current_digest, own));
      if (is_begun) {
        set_aside_if_beyond_reach(score, own, history.back());
      }
      lab_score.points += score.points;
    }
    describe_ladder(lab_score);
    board.points += lab_score.points;
  }
  return board;
}

}  // namespace labrun
