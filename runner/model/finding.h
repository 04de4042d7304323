// A Finding: one thing that is wrong or slow in a student's code, and where.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace labrun {

enum class FindingKind {
  // Errors: the code is not correct.
  compile_error,
  bad_launch,
  host_access,
  out_of_bounds,
  misaligned,
  uninitialized_read,
  race,
  barrier_divergence,
  bad_shuffle,
  assertion,
  unwritten_output,
  wrong_value,
  input_modified,
  timeout,
  // Advice: the code may be correct all the same.
  uncoalesced,
  bank_conflict,
  divergence,
  spill,
  low_occupancy,
  low_reuse,
  same_value_write,
  unsupported,
  serial_wgmma,
  warning,
};

// Stored files are read back as far as this, so it moves with the end of the list above.
inline constexpr FindingKind last_finding_kind = FindingKind::warning;

// The kind as JSON output spells it.
std::string_view name_of(FindingKind kind);

inline bool is_error(FindingKind kind) {
  return kind <= FindingKind::timeout;
}

// As JSON output and the pages spell it.
inline const char* severity_of(FindingKind kind) {
  return is_error(kind) ? "error" : "advice";
}

// A place in the student's source. Numbers count from 1, and 0 means unknown.
struct SourceLine {
  int line = 0;
  int column = 0;
  std::string file;  // One of the student's headers; empty for the checked file itself.

  auto operator<=>(const SourceLine&) const = default;
};

struct Finding {
  FindingKind kind = FindingKind::compile_error;
  std::string message;  // What happened and what to try, in whole sentences.
  SourceLine where;
  SourceLine other;       // The second line of a race, or where an unwritten value was used.
  std::string test_case;  // The sizes that showed it, such as "rows=33, cols=65"; may be empty.
  // The threads that a race or a divergent barrier has at `where` and at `other`, in words.
  std::vector<std::string> threads;
};

// Null if all are advice.
const Finding* first_error(const std::vector<Finding>& findings);

inline bool has_error(const std::vector<Finding>& findings) {
  return first_error(findings) != nullptr;
}

}  // namespace labrun
