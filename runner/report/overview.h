// An Overview: all that the scoreboards and charts of a workspace show, in the report or the lab.
#pragma once

#include <string>

#include "course/recordings.h"
#include "course/scoreboard.h"
#include "course/workspace.h"
#include "model/roofline.h"

namespace labrun {

// It points into the Course.
struct Overview {
  std::string title;
  Scoreboard board;
  Recordings recordings;
  Roofline roofline;
};

Overview overview_of(const Course& course, const Workspace& workspace, Scoreboard board,
                     const CurrentDigest& current_digest);

}  // namespace labrun
