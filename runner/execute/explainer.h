// Finds out why an output is wrong or unwritten, and words that as a Finding. It runs the file
// again with an observer, after the verdict is in, and so has no say in the verdict.
#pragma once

#include <deque>

#include "execute/input_comparison.h"

namespace labrun {

// One about values, or a race whose advice the file may be following already.
bool may_be_explained(const Finding& finding);

class Explainer {
 public:
  // `effort` is for each of its jobs: shrinking, tracing, and trying edits.
  Explainer(const Problem& problem, const LoadedFiles& files, const DeviceProperties& card,
            std::int64_t effort);

  // A case with the student's results on it.
  struct Attempt {
    ValueCase values;
    Contents results;
    std::size_t block_threads = 0;  // In the last launch.
  };

  // Null if it cannot be run to its end.
  const Attempt* attempt(const Trial& trial);

  // The smallest case that has a finding of the same kind in the same buffer; null if none is
  // smaller.
  const Attempt* smaller_like(const Trial& failed, const Finding& finding);

  // Improves those of a check's findings that may be explained. They are from this trial.
  void explain(std::vector<Finding>& findings, const Trial& trial, bool may_shrink);

  // For an element that may also be right, in which case the kind is `warning`. The message is
  // whole.
  Finding tell(const Attempt& shown, OutputElement element);

 private:
  Finding explained_smaller(const Finding& finding, const Trial& trial, bool may_shrink);
  void review_race(Finding& race, const Trial& trial);
  // Adds to the finding, whose message so far says what is wrong.
  void add_cause(Finding& finding, const Attempt& shown, const Attempt& first,
                 OutputElement element, bool in_full);
  std::vector<const ValueCase*> cases_to_confirm(const Attempt& shown, const Attempt& first);
  Finding explained(const Finding& finding, const Attempt& first, bool may_shrink, bool is_first);

  const Problem& problem_;
  const LoadedFiles& files_;
  const DeviceProperties card_;
  std::deque<Attempt> attempts_;
  Effort running_;
  Effort tracing_;
  Effort editing_;
};

}  // namespace labrun
