// The conversations that fill in a notebook. Each reply is written down as it is given.
#pragma once

#include "course/course.h"
#include "workspace/notebook.h"
#include "workspace/workspace.h"

namespace labrun {

// With the hypothesis too, for an exercise on a ladder.
void ask_for_prediction(NotebookWriter& writer, const Exercise& exercise);

// Only if a person is there, the exercise has not been timed, and they have not been asked before.
void offer_prediction(const Workspace& workspace, const Exercise& exercise);

// Asks for whatever is missing or wrong.
void ask_for_worksheet(NotebookWriter& writer, const Exercise& exercise);

}  // namespace labrun
