// What a workspace has handed in to a class's host, and what it has not.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/class_standing.h"
#include "remote/far_side.h"
#include "workspace/scoreboard.h"
#include "workspace/workspace.h"

namespace labrun {

// Does nothing if the lab has no notebook yet. Throws Error if it is too long.
void add_notebook(remote::Request& request, const Workspace& workspace, const std::string& lab);

// The host takes only what has changed here since, so call this once it has kept a request.
void note_handed_in(const remote::Request& request, const Workspace& workspace);

// Hands a lab's notebook in, if the workspace has joined a host. Returns a sentence if that failed.
std::string hand_in_notebook(const Course& course, const Workspace& workspace,
                             const std::string& lab);

struct HandedIn {
  std::optional<ClassStanding> standing;  // Empty if the host did not say.
  std::vector<std::string> remarks;       // What the host lacks, or why that is not known.
};

// Empty unless the workspace has joined a host.
std::optional<HandedIn> ask_what_is_handed_in(const Course& course, const Workspace& workspace,
                                              const Scoreboard& board);

}  // namespace labrun
