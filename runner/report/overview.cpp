#include "report/overview.h"

#include "workspace/rooflines.h"

namespace labrun {

Overview overview_of(const Course& course, const Workspace& workspace, Scoreboard board,
                     const CurrentDigest& current_digest) {
  return {course.title, std::move(board), Recordings(course),
          known_roofline(course, workspace, {}, current_digest)};
}

}  // namespace labrun
