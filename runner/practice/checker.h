// Takes one file from its path to its Result, and into the history if it is the student's own.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "execute/check_runner.h"
#include "model/result.h"
#include "remote/far_side.h"
#include "workspace/lookup.h"

namespace labrun {

struct CheckOptions {
  std::optional<std::string> as;
  std::optional<std::string> card;  // Remembered for later checks, if given.
  std::uint64_t seed = 0;
  bool repeats_seed = false;  // The user named it, so a far side is to use it too.
  // Either of these makes the one case that is run.
  std::optional<std::string> sizes;  // "M=256,N=256,K=256".
  std::optional<std::filesystem::path> photo;
  StepReport progress;
  // Given the simulator's Result, whose `judged_by` names the far side that is asked next.
  std::function<void(const Result&)> before_far_side;
  std::shared_ptr<remote::FarSide> far_side;  // In place of the one that the workspace has joined.
};

class Checker {
 public:
  // With a pool, the file runs in a worker, which stays warm; any thread may then call `check`.
  Checker(const Lookup& lookup, std::optional<Backend> backend, WorkerPool* pool = nullptr)
      : lookup_(&lookup), backend_(backend), pool_(pool) {}

  void warm_up() const;

  // `file` is as the student typed it. Whatever keeps it from being judged is the Result's `error`.
  Result check(const std::string& file, const CheckOptions& options);

 private:
  Result check(const Target& target, const CheckOptions& options);

  const Lookup* lookup_;
  std::optional<Backend> backend_;
  WorkerPool* pool_;
};

}  // namespace labrun
