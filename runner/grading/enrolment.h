// The Enrolment: who is in the class, from the hand-ins, the roster and the adjustments together.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "grading/grades/adjustments.h"
#include "grading/grades/roster.h"
#include "grading/intake/receipts.h"

namespace labrun::grading {

struct Enrolled {
  Identity identity;
  const HandIn* hand_in = nullptr;  // In the Receipts; null if they have only an adjustment.
  std::optional<std::size_t> row;   // Of the roster.
  std::vector<Adjustment> adjustments;
};

struct Enrolment {
  std::vector<Enrolled> students;    // By name.
  std::vector<std::string> absent;   // Those on the roster who have no grade.
  std::vector<std::string> remarks;  // A sentence for each student who has no row, or no hand-in.
};

// Notes in the receipts who each hand-in from Moodle counts for, and when it came.
void read_worksheet_into(Receipts& receipts, const Roster& worksheet);

// `roster` may be null. Throws Error for an adjustment that fits nobody, or two people.
Enrolment enrol(const Receipts& receipts, const std::vector<Identity>& idle, const Roster* roster,
                const Adjustments& adjustments);

}  // namespace labrun::grading
