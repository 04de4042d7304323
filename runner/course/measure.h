// The measures that a rung can ask for as evidence, each computed from the simulator's counts.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/finding.h"
#include "model/profile.h"

namespace labrun {

// The work that a case needs by the grader's formulas, whatever the kernel chose to do.
struct Work {
  double flops = 0;
  double bytes = 0;
};

struct Measure {
  std::string name;
  // A clause about the kernel, with {} for the value, or {}% for a share from 0 to 1.
  std::string meaning;
  std::string remedy;  // A clause that says what to try; may be empty.
  std::function<double(const Profile&)> count;
  // How much of the trouble lies on a line; empty if no one line is to blame.
  std::function<double(const Counters&)> blame;
  std::optional<FindingKind> advice;  // The kind of advice that explains a miss.
  double Work::*per = nullptr;        // What the count is divided by, if anything.

  double value(const Profile& profile, const Work& work) const;
  int line_to_blame(const Profile& profile) const;  // 0 if there is none.
  std::string explain(double value) const;
  // A value in the unit that `explain` uses: "90%", "1.1 times" or "256".
  std::string with_unit(double value) const;
};

const std::vector<Measure>& measures();

// Throws Error if there is none of this name.
const Measure& measure_named(std::string_view name);

}  // namespace labrun
