// What `labrun verify` found out about a course.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/observation.h"

namespace labrun {

// One thing that must hold of a course, and whether it does.
struct Claim {
  std::string exercise;  // Or the lab, or empty for the whole course.
  std::string kind;      // "solution", "starter", "mutant", "lesson", "questions" or "files".
  std::string subject;   // A file, from the course's root.
  std::vector<std::string> faults;
  std::string not_judged;  // Why it is neither shown nor refuted.
  bool needs_gpu = false;  // All that the simulator can decide holds, and speed is left.
  bool not_run = false;    // It compiles, and only a GPU that is not here can run it.

  // Of a solution that a GPU timed: the rung that it is for, and the marks of that and the next.
  std::optional<Timing> speed;
  std::string rung;
  std::optional<double> mark;
  std::optional<double> next_mark;
  double seconds = 0;

  bool holds() const { return faults.empty() && not_judged.empty(); }
};

// What a worker needs to make a verification's probes again, and which of them to run.
struct ProbeRequest {
  std::string course;  // Its folder.
  std::string exercise;
  std::size_t probe = 0;  // Among those of the exercise.
  std::uint64_t seed = 0;
  bool has_gpu = false;
  DeviceProperties card;
};

struct Verification {
  std::string gpu;  // Empty if only the simulator was used.
  std::uint64_t seed = 0;
  std::size_t exercises = 0;
  std::vector<Claim> claims;
  std::vector<std::string> notes;
};

}  // namespace labrun
