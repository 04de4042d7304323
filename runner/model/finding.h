// A Finding: one thing that is wrong or slow in a student's code, and where.
#pragma once

#include <cstdint>
#include <optional>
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

// It moves with the end of the list above.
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

// A thread's indices, as many as its launch has dimensions. Both are empty for `solve` itself.
struct FindingThread {
  std::vector<std::uint32_t> thread;
  std::vector<std::uint32_t> block;

  // "thread (3, 1) of block 2".
  std::string in_words() const;
  bool operator==(const FindingThread&) const = default;
};

// An element of one of the problem's buffers.
struct FindingElement {
  std::string buffer;
  std::vector<std::uint64_t> index;  // One for each axis.
  std::optional<double> got;         // Absent if nothing was written.
  std::optional<double> expected;

  // "C[1][2]".
  std::string name() const;
  bool operator==(const FindingElement&) const = default;
};

// A small drawing of a buffer, in which a cell stands for one element or for a patch of them.
struct FindingGrid {
  std::string title;
  // A row each, with a character for each cell. In an output `.` is right, `x` wrong and `?` never
  // written. In an input `.` plays no part, `o` is used, `-` left out and `+` used by mistake.
  std::vector<std::string> marks;
  std::vector<std::string> values;  // Of each cell, row after row; empty unless there are few.
  std::vector<std::string> names;   // Of an output: the element to explain for each cell.
  std::string legend;

  bool operator==(const FindingGrid&) const = default;
};

// One step in the story of how an element got its value.
struct FindingStep {
  SourceLine where;
  std::string thread;  // In words; empty for host code.
  std::string text;

  bool operator==(const FindingStep&) const = default;
};

struct Finding {
  FindingKind kind = FindingKind::compile_error;
  std::string message;  // What happened and what to try, in whole sentences.
  SourceLine where;
  SourceLine other;       // A race's second line, the use of an unwritten value, or a cause.
  std::string test_case;  // The sizes that showed it, such as "rows=33, cols=65"; may be empty.
  std::vector<FindingThread> threads;    // Those at `where` and at `other`, where they are known.
  std::vector<FindingElement> elements;  // The first few that are wrong or unwritten.
  std::vector<FindingGrid> grids;
  // These three are about the first of `elements`. The inputs are those that reach it only in the
  // reference, and only in the student's code.
  std::vector<std::string> missing_inputs;
  std::vector<std::string> extra_inputs;
  std::vector<FindingStep> steps;

  bool operator==(const Finding&) const = default;
};

// Null if all are advice.
const Finding* first_error(const std::vector<Finding>& findings);

inline bool has_error(const std::vector<Finding>& findings) {
  return first_error(findings) != nullptr;
}

}  // namespace labrun
