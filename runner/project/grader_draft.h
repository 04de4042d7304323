// A GraderDraft: the problem that a baseline's `solve` and the options of `labrun new` describe.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "course/problem.h"

namespace labrun {

// What was typed after each option, such as "--shape".
using DraftOptions = std::map<std::string, std::vector<std::string>>;

// A size that a shape uses, and that differs from case to case.
struct Extent {
  std::string name;
  double timed = 0;
  double multiple_of = 1;
  double at_least = 1;

  // The nearest that the baseline allows. It is never past the timed size.
  double near(double wanted) const;
};

struct GraderDraft {
  Problem problem;  // With its cases, and as yet no reference or tolerances.
  std::vector<Extent> extents;
  // Both go by the names of buffers, or of their members.
  std::set<std::string> stated_ranges;
  std::map<std::string, double> stated_tolerances;
};

// Throws an Error that names the option to add or mend.
GraderDraft draft_grader(const std::vector<Argument>& parameters, const DraftOptions& options);

}  // namespace labrun
