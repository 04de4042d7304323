// The Trials of one check, and the TrialLog that adds up their reports into an Observation.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "execute/check_request.h"
#include "execute/messages.h"

namespace labrun {

struct Trials {
  std::vector<Trial> small;
  std::optional<Trial> timed;

  const Trial& counted() const { return small.back(); }
};

Trials trials_of(const CheckRequest& request);

class TrialLog {
 public:
  explicit TrialLog(const Problem& problem) : problem_(problem) {}

  // Both return false if what they record fails the file.
  bool record_build(const Builds& builds);
  bool record(TrialReport report, const Trial& trial);

  // Leaves the rungs unverified if these are not the kernels that were checked and counted.
  void compare_kernels(const std::set<std::string>& launched, const Trial& trial,
                       const Trials& trials);

  Observation seen;
  std::string unsupported;  // The first reason why the simulator could not run a trial to its end.
  std::set<std::string> simulated_kernels;

 private:
  const Problem& problem_;
  bool has_photo_pictures_ = false;
};

}  // namespace labrun
