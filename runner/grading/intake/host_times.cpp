#include "grading/intake/host_times.h"

#include <algorithm>
#include <optional>

#include "grading/intake/copies.h"
#include "judge/worksheet.h"

namespace labrun::grading {
namespace {

using class_db::Version;

SourceTexts code_in(class_db::Database& database, const Version& version) {
  SourceTexts files = class_db::files_of(database, version.number);
  for (auto& [name, text] : files) {
    text = code_of(text);
  }
  return files;
}

PartArrival file_arrival(class_db::Database& database, const Version& counted) {
  PartArrival part{counted.arrived, static_cast<double>(counted.outcome.points), counted.arrived};
  std::optional<SourceTexts> code;  // Read only if there is an earlier version to compare.
  for (const Version& other : class_db::versions_of(database, counted.student, counted.subject)) {
    if (other.outcome.state == class_db::VersionState::correct &&
        other.outcome.points >= counted.outcome.points) {
      part.points_since = std::min(part.points_since, other.arrived);
      if (other.outcome.pending_points >= counted.outcome.pending_points) {
        part.evidence_since = std::min(part.evidence_since, other.arrived);
      }
    }
    if (other.outcome.state < class_db::VersionState::handed_in || other.arrived >= part.time) {
      continue;
    }
    if (!code) {
      code = code_in(database, counted);
    }
    if (code_in(database, other) == *code) {
      part.time = other.arrived;
    }
  }
  part.points_since = std::min(part.points_since, part.time);
  part.evidence_since = std::min(part.evidence_since, part.time);
  // Only the student's own simulator has spoken for a version that still waits.
  if (counted.outcome.state != class_db::VersionState::correct) {
    return {part.time};
  }
  // If the host left nothing pending, any more points come from the grading, and not from the file.
  return counted.outcome.pending_points > 0 ? part : PartArrival{part.points_since};
}

}  // namespace

const HostTimes::Key& HostTimes::key_of(const Lab& lab) {
  if (!keys_.contains(&lab)) {
    Key& key = keys_[&lab] = {load_questions(*course_, lab)};
    for (const Exercise& exercise : lab.exercises) {
      if (exercise.worksheet) {
        key.worksheets.emplace(&exercise, load_problem(exercise));
      }
    }
  }
  return keys_.at(&lab);
}

// By part, how many of its entries or rows earn something.
std::map<std::string, int> HostTimes::merits_of(const Version& notebook) {
  const Lab& lab = *course_->find_lab(notebook.subject);
  const Notebook entries(class_db::files_of(*database_, notebook.number).at(""), "");
  std::map<std::string, int> merits;
  for (const Question& question : key_of(lab).questions) {
    if (question.is_done_with(entries.value(EntryKind::answer, question.id))) {
      ++merits[answers_part(lab.id)];
    }
  }
  for (const Exercise& exercise : lab.exercises) {
    if (exercise.asks_prediction() && entries.prediction(exercise)) {
      ++merits[predictions_part(lab.id)];
    }
  }
  for (const auto& [exercise, problem] : key_of(lab).worksheets) {
    for (const WorksheetRow& row : judge_worksheet(*exercise, problem, entries)) {
      if (row.complete()) {
        ++merits[exercise->id()];
      }
    }
  }
  return merits;
}

void HostTimes::add_notebook_parts(Arrival& arrival, const Version& counted) {
  std::map<std::string, int> undated = merits_of(counted);
  for (const Version& then : class_db::versions_of(*database_, counted.student, counted.subject)) {
    if (undated.empty()) {
      return;
    }
    for (const auto& [part, merit] : merits_of(then)) {
      if (undated.contains(part) && merit >= undated.at(part)) {
        arrival.parts[part] = {then.arrived};
        undated.erase(part);
      }
    }
  }
}

Arrival HostTimes::arrival_of(const std::vector<Version>& counted) {
  Arrival arrival{.submitted = std::ranges::min(counted, {}, &Version::arrived).arrived};
  for (const Version& version : counted) {
    if (version.is_notebook()) {
      add_notebook_parts(arrival, version);
    } else {
      arrival.parts[version.subject] = file_arrival(*database_, version);
    }
  }
  return arrival;
}

}  // namespace labrun::grading
