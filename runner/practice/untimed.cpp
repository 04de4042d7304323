#include "practice/untimed.h"

#include <fmt/core.h>

#include "support/lists.h"
#include "support/wording.h"

namespace labrun {

std::string recording_in_words(const Recordings& recordings, const Exercise& exercise,
                               const Rung& rung) {
  const TimedKernel* const kernel = recordings.of(exercise, rung);
  if (kernel == nullptr) {
    return fmt::format(
        "The course has no recorded speed for the rung {}, so there is nothing to compare your "
        "prediction with.",
        rung.name);
  }
  return fmt::format(
      "A recording, not your own speed: the course's solution for the rung {} ran at {}% of {}'s "
      "speed on {}.",
      rung.name, figure(kernel->percent_of_baseline.value_or(0)),
      baseline_in_words(name_of(load_problem(exercise).baseline)), recordings.device());
}

void note_what_is_untimed(Result& result, const Course& course, const Exercise& exercise,
                          bool has_joined) {
  if (result.speed || exercise.is_project() || !(result.prediction || exercise.asks_prediction())) {
    return;
  }
  const Rung* const rung = highest_rung(exercise, mapped(result.rungs, &RungResult::state));
  const Recordings recordings(course);
  const bool is_finished = rung == &exercise.rungs.back();
  if (rung != nullptr && result.prediction &&
      (is_finished || recordings.of(exercise, *rung) != nullptr)) {
    result.notes.push_back(recording_in_words(recordings, exercise, *rung));
  }
  if (is_finished && result.backend == Backend::sim && !has_joined) {
    result.notes.emplace_back(ways_to_measure);
  }
}

}  // namespace labrun
