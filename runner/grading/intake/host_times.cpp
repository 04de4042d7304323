#include "grading/intake/host_times.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "grading/intake/copies.h"
#include "support/lines.h"
#include "workspace/notebook.h"

namespace labrun::grading {
namespace {

using class_db::Version;
using Entries = std::set<std::tuple<EntryKind, std::string, std::string>>;

SourceTexts code_in(class_db::Database& database, const Version& version) {
  SourceTexts files = class_db::files_of(database, version.number);
  for (auto& [name, text] : files) {
    text = code_of(text);
  }
  return files;
}

PartArrival file_arrival(class_db::Database& database, const Version& counted) {
  PartArrival part{counted.arrived, static_cast<double>(counted.outcome.points), counted.arrived};
  const SourceTexts code = code_in(database, counted);
  for (const Version& other : class_db::versions_of(database, counted.student, counted.subject)) {
    if (other.outcome.state == class_db::VersionState::correct &&
        other.outcome.points >= counted.outcome.points) {
      part.points_since = std::min(part.points_since, other.arrived);
    }
    if (other.outcome.state >= class_db::VersionState::handed_in && other.arrived < part.time &&
        code_in(database, other) == code) {
      part.time = other.arrived;
    }
  }
  part.points_since = std::min(part.points_since, part.time);
  // Only the student's own simulator has spoken for a version that still waits.
  return counted.outcome.state == class_db::VersionState::correct ? part : PartArrival{part.time};
}

// What decides each part's points. Of an entry that is not marked, that is only whether it is made.
std::map<std::string, Entries> parts_of(const Lab& lab, const Notebook& notebook) {
  std::map<std::string, Entries> parts;
  for (const Notebook::Entry& entry : notebook.entries()) {
    const std::string value = notebook.value(entry.kind, entry.subject);
    if (value.empty() || entry.kind == EntryKind::hypothesis) {
      continue;
    }
    const std::string subject = replaced(lower_case(entry.subject), " ", "");
    const Entries::value_type decisive{entry.kind, subject, is_marked(entry.kind) ? value : ""};
    if (entry.kind == EntryKind::answer) {
      parts[answers_part(lab.id)].insert(decisive);
    } else if (entry.kind == EntryKind::prediction) {
      parts[predictions_part(lab.id)].insert(decisive);
    } else {
      for (const Exercise& exercise : lab.exercises) {
        if (exercise.worksheet && subject.starts_with(lower_case(exercise.name))) {
          parts[exercise.id()].insert(decisive);
        }
      }
    }
  }
  return parts;
}

void add_notebook_parts(Arrival& arrival, class_db::Database& database, const Version& counted,
                        const Lab& lab) {
  const auto parts_in = [&](const Version& version) {
    return parts_of(lab, {class_db::files_of(database, version.number).at(""), ""});
  };
  const std::map<std::string, Entries> now = parts_in(counted);
  for (const Version& version : class_db::versions_of(database, counted.student, lab.id)) {
    for (const auto& [name, entries] : parts_in(version)) {
      if (now.contains(name) && now.at(name) == entries) {
        arrival.parts.try_emplace(name, PartArrival{version.arrived});
      }
    }
  }
}

}  // namespace

Arrival arrival_of(class_db::Database& database, const std::vector<Version>& counted,
                   const Course& course) {
  Arrival arrival{.submitted = std::ranges::min(counted, {}, &Version::arrived).arrived};
  for (const Version& version : counted) {
    if (version.is_notebook()) {
      add_notebook_parts(arrival, database, version, *course.find_lab(version.subject));
    } else {
      arrival.parts[version.subject] = file_arrival(database, version);
    }
  }
  return arrival;
}

}  // namespace labrun::grading
