// The instructor's test of a course: solutions, starters, graders, lessons, questions and files.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "course/course.h"
#include "model/verification.h"

namespace labrun {

struct VerifyOptions {
  std::vector<std::string> only;  // Labs and exercises; empty for the whole course.
  std::optional<Backend> backend;
  DeviceProperties card;  // What the simulator presents.
  std::uint64_t seed = 0;
  // Told of each run as it ends, and how many have ended of how many.
  std::function<void(const Claim&, std::size_t done, std::size_t all)> progress;
};

// Throws Error for a name that is not in the course, or a GPU that was asked for and is not there.
Verification verify(const Course& course, VerifyOptions options);

}  // namespace labrun
