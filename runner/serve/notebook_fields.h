// The entries of a notebook that the page has a field for. Each has a version of its own, so that
// a write to one neither undoes nor waits for a change to another.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "course/questions.h"
#include "report/json_document.h"
#include "workspace/workspace.h"

namespace labrun::serve {

struct Field {
  EntryKind kind = EntryKind::answer;
  std::string subject;
  std::string label;                              // For a message: "Your prediction".
  std::function<void(const std::string&)> check;  // Throws an Error that says how to write it.
};

Field answer_field(const Question& question);
Field prediction_field(const Exercise& exercise);
Field hypothesis_field(const Exercise& exercise);
// Its FLOPs, bytes and regime.
std::vector<Field> worksheet_fields(const Exercise& exercise, const WorksheetRow& row);

Notebook notebook_of(const Workspace& workspace, const std::string& lab);

// Its `subject` as a draft has it, its `text` and its `version`.
Json field_json(const Workspace& workspace, const std::string& lab, const Notebook& notebook,
                const Field& field);

// Each of `changes` has a `subject`, a `text` and the version that it `replaces`. Writes all and
// returns their fields, or else throws a Refusal and writes none.
Json write_fields(const Course& course, const Workspace& workspace, const Lab& lab,
                  const Json& changes);

}  // namespace labrun::serve
