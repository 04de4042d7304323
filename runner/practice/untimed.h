// What a student is told in place of a speed, when no GPU has timed their code.
#pragma once

#include <string>

#include "course/course.h"
#include "workspace/recordings.h"

namespace labrun {

// The recording of the course's solution for that rung, labelled as one; or that there is none.
std::string recording_in_words(const Recordings& recordings, const Exercise& exercise,
                               const Rung& rung);

// Answers the Result's prediction with a recording, and after a pass names the ways to a timing,
// unless the workspace has joined a far side.
void note_what_is_untimed(Result& result, const Course& course, const Exercise& exercise,
                          bool has_joined);

}  // namespace labrun
