// Which of a Roster's columns these grades belong in. Where it could be another's, it is asked.
#pragma once

#include <optional>
#include <string>

#include "grading/grades/roster.h"
#include "grading/selection.h"

namespace labrun::grading {

struct ColumnClues {
  std::optional<std::string> named;  // By --column: a title, or an assignment's id.
  std::string earlier;               // The key of the column that was filled last time, if any.
  double most = 0;                   // What the work is out of.
};

// Sets `grade_column`. Throws an Error that lists the choices.
void choose_column(Roster& roster, const Selection& selection, const ColumnClues& clues);

// It stays the same when a Canvas assignment is renamed.
std::string column_key(const Roster& roster);

// One of the columns with which Canvas says who a row's student is.
bool identifies_a_student(const std::string& title);

}  // namespace labrun::grading
