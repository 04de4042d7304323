// The course with the workspace's projects as they are now, since one may be made at any time.
#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "workspace/workspace.h"

namespace labrun::serve {

class LiveCourse {
 public:
  // `course` has no projects.
  LiveCourse(Course course, Workspace workspace);

  // For any thread. The same one until a project is made, renamed or dropped.
  std::shared_ptr<const Course> now();

 private:
  Course course_;
  Workspace workspace_;

  std::mutex turn_;  // For all that follows.
  std::string stamp_;
  std::shared_ptr<const Course> latest_;
};

}  // namespace labrun::serve
