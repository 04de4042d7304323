// How far a long job has come, and the time left, on standard error: in place on a terminal, and
// as a line every few seconds in a log.
#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>

#include "cli/progress.h"

namespace labrun {

class Countdown {
 public:
  void update(const std::string& stage, std::size_t done, std::size_t all);

  auto updates() { return std::bind_front(&Countdown::update, this); }

  // A line that stays.
  void say(const std::string& text);

  void finish() { line_.reset(); }

 private:
  using Clock = std::chrono::steady_clock;

  std::string stage_;
  Clock::time_point started_;
  Clock::time_point logged_;
  std::optional<Progress> line_;
};

}  // namespace labrun
