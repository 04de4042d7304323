// A CommandContext: the course and the workspace that a command of the practice loop is run in.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "cli/command.h"
#include "course/course.h"
#include "workspace/lookup.h"

namespace labrun {

// An optional positional argument, for which `CommandContext::exercise` has a default.
Option exercise_argument();

// From the current directory if it lies below that, and otherwise whole.
std::string path_from_here(const std::filesystem::path& path);

class CommandContext {
 public:
  explicit CommandContext(const Arguments& arguments);
  CommandContext(const CommandContext&) = delete;
  CommandContext& operator=(const CommandContext&) = delete;

  const Course& course() const { return course_; }
  const Lookup& lookup() const { return lookup_; }
  const Workspace& workspace() const { return lookup_.workspace(); }

  // By its id, its name or its file. A lab stands for its first exercise that is not done, and
  // nothing for the current one.
  const Exercise& exercise(const std::optional<std::string>& typed) const;
  const Lab& lab(const std::string& typed) const;
  const Lab* lab_named(const std::string& typed) const;  // Null if it names none.

  // Makes it the current one, and shows its lesson.
  void open(const Exercise& exercise) const;
  void show_hint(const Exercise& exercise) const;

 private:
  Course course_;
  Lookup lookup_;
};

}  // namespace labrun
