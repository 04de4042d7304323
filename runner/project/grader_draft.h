// A GraderDraft: the problem that a baseline's `solve` and the options of `labrun new` describe.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "compile/solve_parameters.h"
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
};

// Throws an Error that names the option to add or mend.
GraderDraft draft_grader(const std::vector<Parameter>& parameters, const DraftOptions& options);

}  // namespace labrun
