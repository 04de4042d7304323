// Where a student stands in the course: the scores, the exercise at hand, and what comes next.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include "workspace/scoreboard.h"
#include "workspace/workspace.h"

namespace labrun {

// Empty if the file is gone, or cannot be read.
std::string digest_of_file(const std::filesystem::path& file);

CurrentDigest digests_in(const Workspace& workspace);

// With the recordings, and with what each lab's notebook holds now: credit, predictions, and the
// points of its worksheets.
Scoreboard scoreboard_of(const Course& course, const Workspace& workspace);

// The one that was last opened or checked; at first, the first that is not done.
const Exercise& current_exercise(const Course& course, const Workspace& workspace);

// A workspace that cannot be written to just forgets, in both of these.
void make_current(const Workspace& workspace, const Exercise& exercise);
// Shows one more of `hints` than last time, if one is left, and returns how many are shown.
std::size_t reveal_hint(const Workspace& workspace, const Exercise& exercise, std::size_t hints);

// Any text of the file, now or earlier.
bool has_ever_passed(const Workspace& workspace, const Exercise& exercise);
bool has_been_timed(const Workspace& workspace, const Exercise& exercise);

}  // namespace labrun
