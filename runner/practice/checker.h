// Takes one file from its path to its Result, and into the history if it is the student's own.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "course/lookup.h"
#include "execute/examiner.h"
#include "model/result.h"

namespace labrun {

struct CheckOptions {
  std::optional<std::string> as;
  std::optional<std::string> card;  // Remembered for later checks, if given.
  std::uint64_t seed = 0;
  // Either of these makes the one case that is run.
  std::optional<std::string> sizes;  // "M=256,N=256,K=256".
  std::optional<std::filesystem::path> photo;
  std::function<void(const std::string&)> progress;
};

class Checker {
 public:
  Checker(const Lookup& lookup, std::optional<Backend> backend);

  void warm_up() { examiner_.warm_up(); }

  // `file` is as the student typed it. Whatever keeps it from being judged is the Result's `error`.
  Result check(const std::string& file, const CheckOptions& options);

 private:
  Result check(const Target& target, const CheckOptions& options);

  const Lookup* lookup_;
  std::optional<Backend> backend_;
  Examiner examiner_;
};

}  // namespace labrun
