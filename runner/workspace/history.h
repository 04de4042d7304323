// A workspace's history: one line of JSON for each check, only ever added to.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/result.h"

namespace labrun {

// What a check of a project keeps besides, since the file and the notebook will both move on.
struct Experiment {
  struct Diagnosis {
    FindingKind kind = FindingKind::compile_error;
    std::string message;
    int line = 0;
    std::string code;  // The text of that line.
  };

  bool is_baseline = false;
  std::string hypothesis;  // These two are as the notebook had them when the check began.
  std::optional<double> prediction;
  std::string timed_case;
  std::string counted_case;
  std::map<std::string, double> counts;  // By the names in `project_counts`.
  std::vector<Diagnosis> diagnoses;
  // By digest: the file and its headers, and the baseline's, unless an earlier check has them.
  std::map<std::string, SourceTexts> texts;
};

struct Attempt {
  std::string exercise;
  std::string digest;     // Of the sources that were checked.
  std::int64_t time = 0;  // In seconds since 1970.
  std::uint64_t seed = 0;
  Backend backend = Backend::sim;
  std::string device;
  Verdict verdict = Verdict::error;
  std::map<std::string, RungState> rungs;
  std::optional<Timing> speed;
  std::map<std::string, double> evidence;  // The value of each measure that a rung asked for.
  std::optional<Figures> figures;
  std::optional<Experiment> experiment;
};

// The Result as an attempt made now.
Attempt attempt_of(const Result& result);

// Safe beside other runs, and after a crash that cut the last line short.
void append_attempt(const std::filesystem::path& history, const Attempt& attempt);

// Oldest first, and empty if there is no such file. A damaged line is passed over.
std::vector<Attempt> read_history(const std::filesystem::path& history);

}  // namespace labrun
