// A Probe is the work that decides one Claim. Probes run side by side, in worker processes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "course/course.h"
#include "model/finding.h"
#include "model/verification.h"

namespace labrun {

// Ends a probe of a file that compiles, and that only a GPU which is not here can run.
struct NotRun {};

// What all the probes of one verification share.
struct Conditions {
  const Course* course = nullptr;
  std::uint64_t seed = 0;
  bool has_gpu = false;
  DeviceProperties card;
};

struct Probe {
  Claim claim;
  bool uses_gpu = false;
  std::function<void(Claim&)> decide;  // An Error leaves the claim not judged.
};

// A claim about one of the course's files, which nothing has yet spoken against.
Claim claim_about(const Course& course, std::string exercise, std::string kind,
                  const std::filesystem::path& file);

// Why a run failed, briefly enough for a line of a verification.
std::string in_one_line(const Finding& finding);

// The decided claims about these exercises' starters, solutions and graders, in order.
std::vector<Claim> run_probes(
    const Conditions& conditions, const std::vector<const Exercise*>& exercises,
    const std::function<void(const Claim&, std::size_t done, std::size_t all)>& progress);

}  // namespace labrun
