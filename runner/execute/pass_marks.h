// Pass marks for this GPU, from the speeds of the course's own solutions on it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "course/course.h"
#include "support/error.h"

namespace labrun {

// In percent of the baseline. Each is empty if there is no such file, or it is not correct.
struct SolutionSpeeds {
  std::optional<double> starter;
  std::vector<std::optional<double>> rungs;
};

// The GPU lacks a feature that the exercise needs.
struct CardLacksFeature : Error {
  using Error::Error;
};

struct ProposedMark {
  std::string rung;
  std::optional<double> solution;  // The speed of this rung's own solution.
  std::optional<double> below;     // That of the rung below, or of the starter.
  double mark = 0;
  bool separates = true;  // False if the rung asks for speed alone, and what is below would pass.
};

// Throws Error if a solution is not correct or cannot be timed. `progress` is told each file.
SolutionSpeeds measure_solutions(const Course& course, const Exercise& exercise,
                                 const std::function<void(const std::string&)>& progress);

// One for each rung that has a speed mark, and a solution on it or above it.
std::vector<ProposedMark> propose_marks(const Exercise& exercise, const SolutionSpeeds& speeds);

// Whether any of the exercise's marks on this GPU is only its default.
bool has_guessed_marks(const Exercise& exercise, const std::string& gpu);

// The exercise with its guessed marks replaced by those that its solutions give on the GPU in use,
// which are timed once and then cached. With no solutions, or if they cannot be timed, the guesses
// stay. `trusts_starter` is false where the user may have edited the course's own starter.
Exercise with_measured_marks(const Course& course, Exercise exercise, const std::string& gpu,
                             bool trusts_starter,
                             const std::function<void(const std::string&)>& progress);

}  // namespace labrun
