// What labrun says on standard error while a program runs.
#pragma once

#include <atomic>
#include <set>
#include <string_view>
#include <tuple>

#include "model/finding.h"
#include "model/profile.h"
#include "native/source_files.h"

namespace labrun::native {

// What the program's process tells the one that waits for it. It lies in memory that they share.
struct RunOutcome {
  std::atomic<unsigned> errors = 0;
  std::atomic<bool> gave_up = false;  // The program needs what labrun cannot give it.
};

void say_aside(std::string_view message);

class RunLog {
 public:
  RunLog(const SourceFiles& files, RunOutcome& outcome) : files_(files), outcome_(outcome) {}

  // Shows it at once, unless those lines have had one of its kind.
  void report(const Finding& finding);

  void show_profile(const std::string& file, const Profile& profile) const;

  // Says why, and ends the process.
  [[noreturn]] void give_up(std::string_view reason, const SourceLine& where);

 private:
  const SourceFiles& files_;
  RunOutcome& outcome_;
  std::set<std::tuple<FindingKind, SourceLine, SourceLine>> shown_;
};

}  // namespace labrun::native
