// Notices when a student saves. It looks at the files by name, again and again, so it also works
// where change notices do not: on network drives, in containers, and when an editor renames.
#pragma once

#include <chrono>
#include <map>
#include <string>

#include "course/course.h"
#include "workspace/workspace.h"

namespace labrun {

class SaveWatcher {
 public:
  // How long to wait between looks.
  static constexpr std::chrono::milliseconds pause{5};

  SaveWatcher(const Course& course, Workspace workspace);

  // Takes the exercise's files as they are now for seen, and from now on looks at it every time,
  // with its headers. Call it before each check, and before the first look.
  void turn_to(const Exercise& exercise);

  // An exercise that has been saved since it was seen, and has stayed so for one look; or null.
  const Exercise* look();

 private:
  struct Seen {
    std::string reported;
    std::string latest;
  };

  std::string stamp_of(const Exercise& exercise) const;
  static bool has_settled_anew(Seen& seen, std::string stamp);

  Workspace workspace_;
  std::map<const Exercise*, Seen> files_;
  const Exercise* current_ = nullptr;
  Seen texts_;  // Of the current exercise.
  unsigned looks_ = 0;
};

}  // namespace labrun
