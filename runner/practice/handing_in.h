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

// These entries count at the next hand-in, even if they are unchanged here.
void note_typed(const Workspace& workspace, const std::string& lab, const std::string& typed);

// Makes the workspace's notebook the one that counts, unless it has changes that are not handed in.
void follow_notebook(const Workspace& workspace, const std::string& lab,
                     const std::string& counted);

// Sentences on the marked entries that the host counts with other values than were sent, if any.
std::string notebook_difference(const remote::Request& request, const remote::Answer& answer);

// Hands a lab's notebook in, if the workspace has joined a host. `typed` is for `note_typed`.
// Returns what the student must know if not all of it counts.
std::string hand_in_notebook(const Course& course, const Workspace& workspace,
                             const std::string& lab, const std::string& typed);

struct HandedIn {
  std::optional<ClassStanding> standing;  // Empty if the host did not say.
  std::vector<std::string> remarks;       // What the host lacks, or why that is not known.
};

// Empty unless the workspace has joined a host.
std::optional<HandedIn> ask_what_is_handed_in(const Course& course, const Workspace& workspace,
                                              const Scoreboard& board);

}  // namespace labrun
