// The recorded speeds of the course's solutions, which stand in where no GPU has timed a student's.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "course/course.h"
#include "model/roofline.h"

namespace labrun {

inline constexpr std::string_view ways_to_measure =
    "To measure your own speed, check the same files on a machine with an NVIDIA GPU: one that you "
    "reach by SSH, or Google Colab with the course's docs/colab.ipynb. `labrun export FILE` makes "
    "a "
    "program that times itself wherever nvcc and a GPU are.";

class Recordings {
 public:
  // Empty if the course's file is damaged, which `labrun roofline` reports.
  explicit Recordings(const Course& course);

  const std::string& device() const { return recorded_.roofs.device; }

  // Of the solution for that rung; null if there is none.
  const TimedKernel* of(const Exercise& exercise, const Rung& rung) const;

 private:
  Roofline recorded_;
};

// The highest that has not failed, given a state for each; null if there is none.
const Rung* highest_rung(const Exercise& exercise, const std::vector<RungState>& states);

}  // namespace labrun
