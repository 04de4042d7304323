#include "serve/live_course.h"

#include "serve/workspace_files.h"
#include "workspace/projects.h"

namespace labrun::serve {

LiveCourse::LiveCourse(Course course, Workspace workspace)
    : course_(std::move(course)), workspace_(std::move(workspace)) {}

std::shared_ptr<const Course> LiveCourse::now() {
  const std::scoped_lock lock(turn_);
  std::string stamp;
  for (const std::filesystem::path& entry : entries_of(workspace_.root / projects_lab)) {
    stamp += stamp_of(entry / project_record);
  }
  if (!latest_ || stamp != stamp_) {
    Course course = course_;
    add_projects(course, workspace_);
    latest_ = std::make_shared<const Course>(std::move(course));
    stamp_ = stamp;
  }
  return latest_;
}

}  // namespace labrun::serve
