// A ClassSummary: what is worth knowing about all the grades, gathered one grade at a time.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grading/grades/grade.h"

namespace labrun::grading {

struct Placing {
  std::string name;
  double score = 0;  // A total, or a percentage of the baseline.
};

struct Mistake {
  int students = 0;
  std::string example;
};

struct ExerciseSummary {
  const Exercise* exercise = nullptr;
  std::vector<int> passed;  // For each rung.
  std::vector<int> pending;
  int not_correct = 0;
  int missing = 0;
  int unscored = 0;
  int overridden = 0;
  std::map<FindingKind, Mistake> mistakes;
  std::string baseline;
  std::vector<Placing> speeds;
  // Who wrote each kernel code. A team is one author.
  std::map<std::string, std::map<std::string, std::vector<std::string>>> by_kernel_code;
};

struct StudentSummary {
  std::string label;
  std::string page;  // Its name in feedback/.
  std::optional<double> total;
  std::string lateness;
  std::map<std::string, std::vector<std::string>> faults;  // The exercises, by what is wrong.
};

// Something for a person to look at.
struct Concern {
  enum class Topic {
    not_judged,
    undecided,
    lateness,
    pending,
    roster,
    reference,
    downloads,
    absent,
    missing,
    starter,
    files,
    alike
  };

  Topic topic = Topic::files;
  std::string who;  // May be empty.
  std::string text;
};

// The course's own files, by an exercise's id and their kernel code. The starter's name is empty.
using ShippedCode = std::map<std::pair<std::string, std::string>, std::string>;

// A heading that says what to do.
std::string_view heading_of(Concern::Topic topic);

struct ClassSummary {
  explicit ClassSummary(const Selection& selection);

  // `name` is what leaderboards call the student.
  void add(const Grade& grade, const std::string& name, const std::string& page, Backend backend);

  // Raises a concern for each group with the same kernel code.
  void compare_kernels(const ShippedCode& shipped);

  // By topic.
  std::vector<Concern> sorted_concerns() const;
  std::size_t count(Concern::Topic topic) const;

  std::vector<StudentSummary> students;
  int late = 0;
  double most = 0;
  std::vector<Placing> totals;  // Those that are complete.
  std::vector<ExerciseSummary> exercises;
  std::vector<Concern> concerns;
};

// The concerns as plain text.
std::string concerns_text(const ClassSummary& summary);

// "out of bounds".
std::string in_words(FindingKind kind);

}  // namespace labrun::grading
