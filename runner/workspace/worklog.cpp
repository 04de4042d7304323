#include "workspace/worklog.h"

#include <algorithm>
#include <utility>

namespace labrun {
namespace {

// A later check of the same text came after whatever was written in between.
void replace_check(Attempt& version, Attempt later) {
  if (version.experiment && later.experiment) {
    later.experiment->hypothesis = version.experiment->hypothesis;
    later.experiment->prediction = version.experiment->prediction;
  }
  version = std::move(later);
}

void keep_each_hypothesis_once(WorklogStep& step) {
  std::string last_hypothesis;
  std::optional<double> last_prediction;
  const auto drop_if_old = [&](std::string& hypothesis, std::optional<double>& prediction) {
    const bool same_hypothesis = std::exchange(last_hypothesis, hypothesis) == hypothesis;
    const bool same_prediction = std::exchange(last_prediction, prediction) == prediction;
    if (same_hypothesis) {
      hypothesis.clear();
      prediction = same_prediction ? std::nullopt : prediction;
    }
  };
  for (Attempt& version : step.versions) {
    if (version.experiment) {
      drop_if_old(version.experiment->hypothesis, version.experiment->prediction);
    }
  }
  drop_if_old(step.hypothesis, step.prediction);
}

}  // namespace

WorklogStep step_of(const Exercise& exercise, const Notebook& notebook,
                    const std::vector<Attempt>& history) {
  WorklogStep step{.exercise = &exercise,
                   .hypothesis = notebook.value(EntryKind::hypothesis, exercise.name),
                   .prediction = notebook.prediction(exercise)};
  for (const Attempt& attempt : history) {
    if (attempt.exercise == exercise.id() && attempt.experiment) {
      step.texts.insert(attempt.experiment->texts.begin(), attempt.experiment->texts.end());
    }
    if (attempt.exercise != exercise.id() || attempt.verdict == Verdict::error) {
      continue;
    }
    if (step.versions.empty() || step.versions.back().digest != attempt.digest) {
      step.versions.push_back(attempt);
    } else if (attempt.speed || !step.versions.back().speed || !is_correct(attempt.verdict)) {
      replace_check(step.versions.back(), attempt);
    }
  }
  if (exercise.is_project()) {
    keep_each_hypothesis_once(step);
  }
  return step;
}

Worklog worklog_of(const Lab& lab, const Notebook& notebook, const std::vector<Attempt>& history) {
  Worklog worklog{.lab = &lab};
  for (const LadderStep& rung : lab.ladder) {
    const Exercise& exercise = *std::ranges::find(lab.exercises, rung.exercise, &Exercise::name);
    worklog.steps.emplace_back(step_of(exercise, notebook, history)).lecture = rung.lecture;
  }
  for (const Exercise& exercise : lab.exercises) {
    if (exercise.is_project() || (lab.ladder.empty() && exercise.asks_prediction())) {
      worklog.steps.push_back(step_of(exercise, notebook, history));
    }
  }
  return worklog;
}

}  // namespace labrun
