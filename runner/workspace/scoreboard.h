// A Scoreboard: what a student's files, as they are now, have earned.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "course/course.h"
#include "workspace/credit.h"
#include "workspace/history.h"

namespace labrun {

struct Points {
  int earned = 0;
  int pending = 0;  // Of rungs that are unmeasured or unverified.
  int most = 0;
  int untimed = 0;   // The part of `pending` whose evidence holds, and which lacks only a timing.
  int need_gpu = 0;  // Of exercises that nothing but a GPU can judge, and none has.

  // What `labrun grade --backend sim` gives.
  int proven() const { return earned + untimed; }
  Points& operator+=(const Points& other);
};

Points points_of(const Result& result);

struct ExerciseScore {
  const Exercise* exercise = nullptr;
  // These three are empty unless the file was checked as it is now.
  std::optional<Verdict> verdict;
  std::vector<RungState> rungs;
  std::optional<Timing> best_speed;
  bool stale = false;  // It was checked, and has been edited since.
  Points points;
  std::optional<Figures> figures;  // Of the check that gave `best_speed`, or else of the latest.
  std::map<std::string, double> evidence;
  bool needs_gpu = false;  // Only a GPU can judge it, and the student is working without one.

  // `score` leaves these two empty, for whoever has the notebook and the recordings.
  std::optional<double> prediction;
  std::optional<double> recorded;  // Of the course's solution for the highest rung that holds.

  // No rung failed, so a learner can move on.
  bool done() const { return verdict == Verdict::passed; }
  // There is work left in it that can be judged here.
  bool is_open() const { return !done() && !needs_gpu && !exercise->is_project(); }
};

// What a step of a ladder is timed on. Percentages compare only within one arithmetic, since each
// has a baseline of its own.
struct LadderWork {
  std::string arithmetic;  // "FP32".
  double flops = 0;
};

struct LabScore {
  const Lab* lab = nullptr;
  std::vector<ExerciseScore> exercises;
  Points points;
  std::string ladder_baseline;  // As Timing::baseline spells it.
  Credit credit;                // `score` leaves it empty, for whoever has the notebook.
  std::vector<LadderWork> ladder_work;

  const ExerciseScore& of(const LadderStep& step) const;
  bool is_complete() const;
  bool mixes_arithmetic() const;
};

// It points into the Course.
struct Scoreboard {
  std::vector<LabScore> labs;
  Points points;
  std::string recorded_on;  // The GPU of each ExerciseScore::recorded.
  bool has_joined = false;  // The workspace gets its speeds from a GPU elsewhere.

  const ExerciseScore& of(const Exercise& exercise) const;

  // The first that is open after this one, or else from the start; null if none is.
  const Exercise* next_after(const Exercise* exercise) const;
};

// The digest of the student's file for an exercise; asked only for one that has been checked.
using CurrentDigest = std::function<std::string(const Exercise&)>;

// `attempts` are the exercise's own, oldest first.
ExerciseScore score_exercise(const Exercise& exercise, const CurrentDigest& current_digest,
                             const std::vector<const Attempt*>& attempts);

Scoreboard score(const Course& course, const std::vector<Attempt>& history,
                 const CurrentDigest& current_digest);

}  // namespace labrun
