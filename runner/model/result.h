// A Result: the judgement of one file, with all that a printer needs to show it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/figures.h"
#include "model/finding.h"
#include "model/observation.h"
#include "model/profile.h"
#include "model/worksheet.h"

namespace labrun {

enum class Verdict {
  passed,   // No rung failed.
  partial,  // Correct, but a rung failed.
  failed,   // Not correct.
  error,    // Not judged.
};

enum class RungState {
  passed,
  failed,
  unmeasured,  // Its evidence holds, and its speed is unknown.
  unverified,  // Its evidence could not be counted.
};

// As JSON output and the history spell them.
std::string_view name_of(Verdict verdict);
std::string_view name_of(RungState state);
std::string_view name_of(Backend backend);

inline bool is_correct(Verdict verdict) {
  return verdict == Verdict::passed || verdict == Verdict::partial;
}

inline bool is_pending(RungState state) {
  return state == RungState::unmeasured || state == RungState::unverified;
}

// One evidence rule, held against what the simulator counted.
struct Evidence {
  std::string measure;
  double value = 0;
  std::optional<double> at_least;
  std::optional<double> at_most;
  bool holds = false;
  int line = 0;        // The line that adds most to the measure; 0 if no line does.
  std::string remedy;  // The rule's own, if it has one.
};

struct PassMark {
  double percent = 0;
  bool provisional = false;  // The course has no mark for this GPU model, so this is its default.
};

struct RungResult {
  std::string name;
  RungState state = RungState::failed;
  int points = 0;  // What it is worth, earned or not.
  std::optional<PassMark> mark;
  std::vector<Evidence> evidence;
  std::string reason;  // In a few words, why it is not passed.
};

// The text of a checked file and of its own headers, by the names that SourceLine::file has.
using SourceTexts = std::map<std::string, std::string>;

// Empty if there is no such line.
std::string_view line_at(const SourceTexts& sources, const SourceLine& where);

struct Result {
  std::string exercise;
  std::string file;
  SourceTexts sources;

  Backend backend = Backend::sim;
  std::string device;
  std::string no_gpu;               // Why the simulator was used, unless it was asked for.
  std::string judged_by = "local";  // Or the name of the machine that was asked to.
  std::uint64_t seed = 0;

  Verdict verdict = Verdict::error;
  std::string error;  // Why the verdict is `error`.
  int cases_passed = 0;
  bool simulated = false;  // The simulator has checked every kernel for races and bounds.
  int points = 0;
  int pending_points = 0;
  int max_points = 0;
  std::vector<RungResult> rungs;
  std::optional<Timing> speed;
  std::string timed_case;
  std::optional<Figures> figures;
  std::optional<double> prediction;  // The student's, in percent of the baseline.
  std::vector<WorksheetRow> worksheet;

  std::string summary;   // Why the kernel is on its rung, and where to look.
  int summary_line = 0;  // The line that the summary names, if any.
  std::vector<Finding> findings;
  std::string printed;
  std::vector<std::string> notes;     // Sentences on what this check could not do or does not earn.
  std::vector<std::string> pictures;  // The PNG files that this check saved.
  std::string next_step;  // What a student who is working through the course should type now.

  // The part of `pending_points` whose evidence holds, and which lacks only a timing.
  int untimed_points() const;

  // The name of the last one that has not failed; empty if there is none.
  std::string highest_rung() const;
};

// What `labrun profile` shows of one file.
struct ProfileResult {
  std::string exercise;
  std::string file;
  SourceTexts sources;
  std::string test_case;
  std::uint64_t seed = 0;
  std::optional<Profile> profile;
  std::string error;  // Why nothing was counted, unless the findings say it.
  std::vector<Finding> findings;
};

}  // namespace labrun
