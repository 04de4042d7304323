// From what was typed after `labrun check` to files, and the exercise that each one answers.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "course/course.h"
#include "workspace/workspace.h"

namespace labrun {

enum class Origin {
  workspace,  // The student's own file for its exercise, which alone counts towards the score.
  solution,   // One that the course ships.
  elsewhere,
};

struct Target {
  std::filesystem::path path;
  const Exercise* exercise = nullptr;
  Origin origin = Origin::elsewhere;
  Workspace workspace;  // The one that the file lies in, if it lies in any.
};

// Or is that folder. Symbolic links are followed.
bool lies_under(const std::filesystem::path& path, const std::filesystem::path& folder);

class Lookup {
 public:
  // `folder` is the current directory.
  Lookup(const Course& course, std::filesystem::path folder);

  const Course& course() const { return *course_; }

  // The one around the current directory.
  const Workspace& workspace() const { return workspace_; }

  // A lab stands for its exercises' files, in order; anything else stands for itself.
  std::vector<std::string> expand(const std::string& typed) const;

  // Looks from the current directory, then in the workspace, then in the course's labs/. Takes an
  // exercise's id for its file too. Throws an Error that suggests the nearest name.
  Target find(const std::string& typed, const std::optional<std::string>& as) const;

 private:
  std::optional<std::filesystem::path> search(const std::filesystem::path& name) const;
  std::filesystem::path locate(const std::string& typed) const;
  const Exercise& exercise_of(const std::filesystem::path& path, const std::string& typed) const;

  const Course* course_;
  std::filesystem::path folder_;
  Workspace workspace_;
};

}  // namespace labrun
