#include "classroom/outcomes.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ctime>

#include "judge/worksheet.h"
#include "support/wording.h"

namespace labrun::classroom {
namespace {

using class_db::Outcome;
using class_db::VersionState;

Outcome outcome_with(VersionState state, Verdict verdict, const Finding* finding) {
  Outcome outcome{state, std::string(name_of(verdict))};
  if (finding != nullptr) {
    outcome.finding = name_of(finding->kind);
    outcome.message = finding->message;
    outcome.line = finding->where.file.empty() ? finding->where.line : 0;
  }
  return outcome;
}

Outcome judged_outcome(const Result& result, const std::string& judged_under) {
  Outcome outcome =
      outcome_with(is_correct(result.verdict) ? VersionState::correct : VersionState::wrong,
                   result.verdict, result.findings.empty() ? nullptr : &result.findings.front());
  if (outcome.message.empty() && result.verdict == Verdict::partial) {
    outcome.message = result.summary;
  }
  outcome.rung = result.highest_rung();
  outcome.points = result.points;
  outcome.pending_points = result.pending_points;
  outcome.judged_under = judged_under;
  if (result.speed) {
    outcome.percent = result.speed->percent();
  }
  return outcome;
}

// In the host's own zone.
std::string time_in_words(std::time_t moment) {
  std::tm parts{};
  std::array<char, 64> text{};
  std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M:%S %Z", localtime_r(&moment, &parts));
  return text.data();
}

}  // namespace

std::optional<Outcome> claimed_outcome(const Outcome& before, const remote::Request& request,
                                       const std::string& judged_under) {
  if (before.state == VersionState::correct) {
    return std::nullopt;
  }
  const remote::OwnVerdict own = request.own_verdict.value_or(remote::OwnVerdict());
  const VersionState state = request.ask == remote::Ask::check ? VersionState::handed_in
                             : own.verdict == Verdict::failed  ? VersionState::wrong
                                                               : before.state;
  Outcome outcome = outcome_with(state, own.verdict, own.finding ? &*own.finding : nullptr);
  if (state == VersionState::handed_in) {
    outcome.points = own.points;
    outcome.pending_points = own.pending_points;
  } else if (state == VersionState::wrong) {
    outcome.judged_under = judged_under;
  }
  return outcome;
}

void store_verdict(class_db::Database& database, const class_db::Version& version,
                   const Result& result, const std::string& judged_under) {
  // The host's faults take nothing from a file that the student's simulator passed. One that
  // neither could judge does not take the place of a correct one.
  if (result.verdict == Verdict::error) {
    if (Outcome claimed = version.outcome; claimed.verdict == name_of(Verdict::error)) {
      claimed.state = VersionState::saved;
      claimed.message = result.error;
      class_db::set_outcome(database, version.number, claimed);
    }
    return;
  }
  std::vector<class_db::Version> same =
      class_db::versions_of(database, version.student, version.subject);
  std::erase_if(same, [&](const class_db::Version& other) {
    return other.digest != version.digest ||
           (other.number != version.number && other.outcome.state == VersionState::saved);
  });
  Outcome outcome = judged_outcome(result, judged_under);
  for (const class_db::Version& other : same) {
    if (outcome.state == VersionState::correct && other.outcome.state == VersionState::correct &&
        other.outcome.judged_under == judged_under && other.outcome.points > outcome.points) {
      outcome = other.outcome;
    }
  }
  for (const class_db::Version& other : same) {
    class_db::set_outcome(database, other.number, outcome);
  }
}

std::string counting_in_words(const class_db::Version& sent, const class_db::Version& counted) {
  const std::string time = time_in_words(counted.arrived);
  if (sent.number != counted.number) {
    const Outcome& best = counted.outcome;
    return fmt::format("The version that counts for your grade is your best one, from {}{}.", time,
                       best.pending_points == 0 && best.points > 0
                           ? ", with " + labrun::counted(best.points, "point")
                           : "");
  }
  return counted.outcome.state >= VersionState::handed_in
             ? fmt::format("This version counts for your grade. It was handed in at {}.", time)
             : "This version is saved on the host, and counts until you check a correct one.";
}

CountedFile counted_file(const class_db::Version& version) {
  const Outcome& outcome = version.outcome;
  return {version.subject, outcome.state >= VersionState::handed_in,
          static_cast<int>(outcome.points), static_cast<int>(outcome.pending_points),
          time_in_words(version.arrived)};
}

std::optional<CountedFile> counted_worksheet(const Exercise& exercise,
                                             const class_db::Version& notebook,
                                             const std::string& text) {
  const std::vector<WorksheetRow> rows =
      judge_worksheet(exercise, load_problem(exercise), {text, ""});
  if (std::ranges::all_of(rows, [](const WorksheetRow& row) {
        return row.flops.written.empty() && row.bytes.written.empty();
      })) {
    return std::nullopt;
  }
  const bool is_complete = std::ranges::all_of(rows, &WorksheetRow::complete);
  return CountedFile{exercise.id(), is_complete, is_complete ? exercise.max_points() : 0, 0,
                     time_in_words(notebook.arrived)};
}

}  // namespace labrun::classroom
