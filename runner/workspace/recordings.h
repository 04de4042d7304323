// The recorded speeds of the course's solutions, which stand in where no GPU has timed a student's.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "course/course.h"
#include "model/roofline.h"

namespace labrun {

inline constexpr std::string_view ways_to_measure =
    "To measure your own speed, use an NVIDIA GPU elsewhere: `labrun join` takes your class's "
    "link, or ssh://HOST. Or use Google Colab with the course's docs/student/colab.ipynb. If the "
    "machine has nvcc but no labrun, `labrun export FILE` makes a program that times itself.";
inline constexpr std::string_view way_when_joined =
    "To measure a speed, check that file again when the machine that you have joined has a GPU.";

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
