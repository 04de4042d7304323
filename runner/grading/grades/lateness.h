// How late a hand-in was, from what the platform and the instructor say. It is never guessed.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grading/grades/adjustments.h"
#include "grading/intake/student.h"

namespace labrun::grading {

struct Lateness {
  bool late = false;           // Before any extension.
  std::optional<double> days;  // Begun, after any extension. Empty if that is not known.
  std::string doubt;           // Why it is not known, and what would settle it.
  std::string handed_in;       // The time and the deadline, in words; either may be empty.
  std::string due;
  std::optional<std::int64_t> submitted;  // That time, in seconds since 1970.
  std::string last_part;                  // The part that set it, if the parts came one by one.

  // "3 days late", "late", "within the extension", or nothing.
  std::string in_words() const;
};

struct Earning {
  double points = 0;
  bool by_evidence_alone = false;  // The simulator judged it, so no speed had a part in it.
};

using Earnings = std::map<std::string, Earning>;  // By part of the hand-in.

Lateness lateness_of(Identity student, const Earnings& earned, const std::vector<Adjustment>& own,
                     const std::optional<LateRule>& rule);

}  // namespace labrun::grading
