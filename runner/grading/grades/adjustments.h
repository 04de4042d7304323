// The instructor's Adjustments: files that labrun reads on every run, and never changes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "grading/selection.h"

namespace labrun::grading {

struct Adjustment {
  enum class Kind { points, file, mark, extension, days_late, penalty, partner };

  Kind kind = Kind::points;
  std::string student;  // An id, a login, an email address or a name, or a team's; as written.
  // An exercise's id, a lab's for its notebook, the name of a mark, or the partner as written.
  std::string subject;
  std::string file;
  double amount = 0;  // Points, days, or a percentage.
  std::string reason;
  std::string place;  // Its file and line.
};

// Null if there is none.
const Adjustment* find_entry(const std::vector<Adjustment>& entries, Adjustment::Kind kind,
                             const std::string& subject = "");

struct LateRule {
  double percent_per_day = 0;
  std::optional<std::int64_t> due;  // In seconds since 1970.
  std::string reason;
  std::string due_text;                // As it was written.
  std::optional<double> unknown_days;  // What counts where the platform does not say how late.

  bool operator==(const LateRule&) const = default;
};

// What a right answer and a prediction add to the total.
struct NotebookRule {
  double answer = 0;
  double prediction = 0;

  bool operator==(const NotebookRule&) const = default;
};

struct Adjustments {
  std::optional<LateRule> late;
  NotebookRule notebook;
  std::vector<Adjustment> entries;  // Less those for exercises outside the selection.

  // The names of the marks, in order of first use.
  std::vector<std::string> marks() const;
};

// All the documents of all the files count. Throws an Error that gives the line and key of a
// mistake, or of a rule that contradicts another.
Adjustments load_adjustments(const std::vector<std::filesystem::path>& files,
                             const Selection& selection);

}  // namespace labrun::grading
