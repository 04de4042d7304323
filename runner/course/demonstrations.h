// A lab's demonstrations: the kernels that its lecture runs, and what is said around each.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "course/course.h"

namespace labrun {

struct DemoStep {
  const Exercise* exercise = nullptr;
  const Rung* rung = nullptr;  // Whose solution runs. Null for a worksheet's given kernel.
  std::filesystem::path file;
  std::filesystem::path before;  // What the file is compared with. If empty, it is shown whole.
  std::string ask;
  std::string explain;

  // As the script spells it: "transpose.naive".
  std::string name() const { return file.stem(); }
};

struct Demonstration {
  std::string title;
  std::vector<DemoStep> steps;
};

// One for each block of the lecture; empty if the lab has none. They point into `course`. Throws an
// Error that gives the file, line and key of a mistake.
std::vector<Demonstration> load_demonstrations(const Course& course, const Lab& lab);

}  // namespace labrun
