// A Gradescope autograder: the zip that holds it, and its run on one submission.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "grading/selection.h"

namespace labrun::grading {

struct AutograderSettings {
  std::uint64_t seed = 0;
  bool allow_unconfined = false;
  std::optional<std::filesystem::path> adjustments;
};

// It holds this very program with every library that it has loaded, the toolkit's headers, and the
// files that the course names, with the selection's answer keys. It holds no solutions.
void write_autograder(const Selection& selection, const AutograderSettings& settings,
                      const std::filesystem::path& file);

// Grades root/submission on the simulator, into root/results/results.json. Returns false if there
// is no score, because labrun or the machine failed.
bool run_autograder(const Course& course, const std::filesystem::path& root);

}  // namespace labrun::grading
