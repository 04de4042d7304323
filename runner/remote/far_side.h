// A FarSide: a labrun that takes requests, wherever it is.
#pragma once

#include <string>
#include <utility>

#include "remote/protocol.h"
#include "support/error.h"
#include "support/worker_pool.h"

namespace labrun::remote {

// It could not be reached, or fell silent. The text is the cause, as a clause.
class Away : public Error {
 public:
  using Error::Error;
};

// How often a far side that is at work says so, and how long a silence means that it has gone.
inline constexpr double heartbeat_seconds = 1;
inline constexpr double silence_seconds = 20;

class FarSide {
 public:
  explicit FarSide(std::string name) : name_(std::move(name)) {}
  virtual ~FarSide() = default;
  FarSide(const FarSide&) = delete;
  FarSide& operator=(const FarSide&) = delete;

  const std::string& name() const { return name_; }

  // Whether it is a class's host, which keeps students' files.
  virtual bool is_host() const { return false; }

  // For any thread. Throws Away.
  virtual Answer ask(const Request& request, const StepReport& report) = 0;

  // Waits out a limit on the rate. Throws an Error that names this side if it is away or refuses.
  Answer insist(const Request& request, const StepReport& report = {});

 private:
  std::string name_;
};

// Gathers the far side's output, as it comes, into steps and the answer.
class ReplyReader {
 public:
  explicit ReplyReader(StepReport report) : report_(std::move(report)) {}

  // Returns how many of labrun's own lines the bytes complete. Throws Away for an endless line.
  std::size_t take(std::string_view bytes);

  std::optional<Answer> answer;

 private:
  StepReport report_;
  std::string line_;
};

// This machine's own.
std::string machine_name();

}  // namespace labrun::remote
