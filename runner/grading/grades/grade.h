// A Grade: one student's records, notebooks, lateness and adjustments, added up.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "grading/grades/adjustments.h"
#include "grading/grades/lateness.h"
#include "grading/judging/record.h"
#include "grading/judging/record_keys.h"
#include "workspace/credit.h"

namespace labrun::grading {

enum class Status {
  graded,
  missing,     // Nothing was handed in for it, which is worth 0.
  undecided,   // A person must say which file is meant.
  not_judged,  // labrun or the machine failed.
};

std::string_view name_of(Status status);

struct Mark {
  const Exercise* exercise = nullptr;
  Status status = Status::missing;
  std::string cause;  // Of any status but `graded`.
  Submission submission;
  std::optional<Record> record;
  std::optional<double> points;  // Empty while it is undecided or not judged.
  std::string override_reason;
};

struct LabCredit {
  const Lab* lab = nullptr;
  Credit credit;
  std::string doubt;  // Why its notebook could not be chosen or read.
  Notebook notebook;
  double most = 0;               // 0 if answers and predictions are only counted.
  std::optional<double> points;  // Empty while they depend on a doubt, or on a key that is missing.
  std::string override_reason;
};

// A line of the sum that is not an exercise.
struct Amendment {
  std::string what;
  double points = 0;
  std::string reason;
};

struct Grade {
  const Student* student = nullptr;
  std::vector<Mark> marks;
  std::vector<LabCredit> credits;
  std::vector<Adjustment> adjustments;
  std::vector<Amendment> amendments;
  Lateness lateness;
  bool awaits_lateness = false;  // The total depends on a lateness that is not known.
  std::optional<double> total;   // Empty while any part of it is.
  double most = 0;               // Without marks, which have no set maximum.
};

struct Grader {
  const Selection& selection;
  const RecordKeys& keys;
  const Adjustments& adjustments;
  std::filesystem::path sources;
  RecordStore records;
  bool undecided_is_zero = false;  // Where the student can mend it at once, by uploading again.

  // `own` are the adjustments that name this student.
  Grade grade(const Student& student, const std::vector<Adjustment>& own) const;

 private:
  Mark mark_code(const Student& student, const Exercise& exercise) const;
  Mark mark_worksheet(const Student& student, const Exercise& exercise) const;
  void weigh_rivals(const Student& student, Mark& mark) const;
  LabCredit credit_for(const Student& student, const Lab& lab,
                       const std::vector<Adjustment>& own) const;
  Notebook notebook_of(const Student& student, const std::string& lab) const;
};

// What the selection's exercises and notebooks are out of.
double most_points(const Selection& selection, const NotebookRule& rule);

// To a hundredth, with no trailing zeros: "7", "6.3".
std::string points_text(double points);

}  // namespace labrun::grading
