// A Worklog: the story of a ladder, from each hypothesis through the attempts at it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "course/course.h"
#include "workspace/history.h"
#include "workspace/notebook.h"

namespace labrun {

// A project's step has each hypothesis and prediction with the first version that followed it, and
// holds as its own only those that no version has followed yet.
struct WorklogStep {
  const Exercise* exercise = nullptr;
  std::string hypothesis;
  std::optional<double> prediction;
  std::optional<double> lecture;
  std::vector<Attempt> versions;  // One check for each text in turn: the last, or the last timed.
  std::map<std::string, SourceTexts> texts;  // Of a project's versions, by digest.
};

// It points into the Lab.
struct Worklog {
  const Lab* lab = nullptr;
  // Its ladder, or its projects, or else its exercises that ask for a prediction.
  std::vector<WorklogStep> steps;
};

WorklogStep step_of(const Exercise& exercise, const Notebook& notebook,
                    const std::vector<Attempt>& history);

Worklog worklog_of(const Lab& lab, const Notebook& notebook, const std::vector<Attempt>& history);

// What a project's write-up is made from.
struct ProjectWriteUp {
  WorklogStep step;
  bool stale = false;  // The file is not as it was last checked.
  std::string signature;
  std::string notes;
  std::vector<std::string> mistakes;  // In its grader or its notes.
};

}  // namespace labrun
