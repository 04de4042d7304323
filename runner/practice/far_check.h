// The second half of a check in a workspace that has joined a far side. The simulator here has
// answered, and a file that it did not fail goes on to the far GPU.
#pragma once

#include <optional>

#include "course/course.h"
#include "remote/far_side.h"
#include "workspace/workspace.h"

namespace labrun {

struct FarCheck {
  remote::FarSide& side;
  const Course& course;
  const Exercise& exercise;
  const Workspace* own = nullptr;  // If it is the student's own file, whole: then a host keeps it.
  std::optional<std::uint64_t> seed;
  std::string sizes;

  // A worksheet's kernel is given, and a host takes nothing but its course's exercises.
  bool would_judge(const Result& local) const;

  // The far side's Result, if it judged the file. Whatever there is to say goes to `notes`.
  std::optional<Result> send(const Result& local, std::vector<std::string>& notes,
                             const StepReport& report) const;
};

}  // namespace labrun
