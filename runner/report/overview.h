// An Overview: all that the scoreboards and charts of a workspace show, in the report or the lab.
#pragma once

#include <string>

#include "model/roofline.h"
#include "workspace/recordings.h"
#include "workspace/scoreboard.h"
#include "workspace/workspace.h"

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
