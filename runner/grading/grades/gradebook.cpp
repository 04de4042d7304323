#include "grading/grades/gradebook.h"

#include <fmt/core.h>

#include <algorithm>

#include "grading/intake/sorter.h"
#include "model/result_json.h"
#include "report/text.h"

namespace labrun::grading {
namespace {

std::string cell(const std::optional<double>& points) {
  return points ? points_text(*points) : "";
}

std::string text_cell(const std::string& text) {
  return as_spreadsheet_text(printable(text));
}

std::string notes_on(const Grade& grade, Backend backend) {
  std::string notes(backend == Backend::sim ? "simulator: evidence alone" : "");
  const auto note = [&](const std::string& text) { notes += (notes.empty() ? "" : " | ") + text; };
  for (const Mark& mark : grade.marks) {
    if (!mark.override_reason.empty()) {
      note(mark.exercise->id() + " overridden");
    } else if (!mark.points) {
      note(mark.exercise->id() + (mark.status == Status::undecided ? " undecided" : " not judged"));
    } else if (mark.record && mark.record->result.pending_points > 0) {
      note(fmt::format("{} has {} pending", mark.exercise->id(),
                       mark.record->result.pending_points));
    }
  }
  for (const LabCredit& entry : grade.credits) {
    if (!entry.points) {
      note(entry.lab->id + (entry.doubt.empty() ? " has no answer key" : " notebook undecided"));
    }
  }
  if (grade.awaits_lateness) {
    note("lateness not known");
  }
  for (const Amendment& amendment : grade.amendments) {
    note(fmt::format("{} ({})", amendment.what, points_text(amendment.points)));
  }
  return notes;
}

}  // namespace

Row gradebook_header(const Grade& grade, const std::vector<std::string>& marks) {
  Row header{"student", "id"};
  for (const Mark& mark : grade.marks) {
    header.push_back(mark.exercise->id());
  }
  header.insert(header.end(), {"total", "late"});
  for (const LabCredit& entry : grade.credits) {
    header.insert(header.end(), {entry.lab->id + " answers", entry.lab->id + " predictions"});
  }
  std::ranges::transform(marks, std::back_inserter(header), text_cell);
  header.emplace_back("notes");
  return header;
}

Row gradebook_row(const Grade& grade, const std::vector<std::string>& marks, Backend backend) {
  Row row{text_cell(grade.student->identity.name), text_cell(grade.student->identity.id)};
  for (const Mark& mark : grade.marks) {
    row.push_back(cell(mark.points));
  }
  row.insert(row.end(), {cell(grade.total), grade.lateness.late ? "late" : ""});
  for (const LabCredit& entry : grade.credits) {
    row.push_back(entry.doubt.empty() && entry.credit.unmarked == 0
                      ? std::to_string(entry.credit.right)
                      : "");
    row.push_back(entry.doubt.empty() ? std::to_string(entry.credit.predictions_made) : "");
  }
  for (const std::string& name : marks) {
    const Adjustment* const given = find_entry(grade.adjustments, Adjustment::Kind::mark, name);
    row.push_back(given == nullptr ? "" : points_text(given->amount));
  }
  row.push_back(text_cell(notes_on(grade, backend)));
  return row;
}

std::string result_lines(const Grade& grade, const RecordKeys& keys) {
  const Identity& student = grade.student->identity;
  const Conditions& conditions = keys.conditions();
  std::string lines;
  for (const Mark& mark : grade.marks) {
    const Exercise& exercise = *mark.exercise;
    const Submission& submission = mark.submission;
    Json line{{"schema", 1},
              {"student", student.name},
              {"id", student.id},
              {"exercise", exercise.id()},
              {"status", name_of(mark.status)},
              {"cause", or_null(mark.cause)},
              {"grade", mark.points ? Json(*mark.points) : Json()},
              {"override_reason", or_null(mark.override_reason)},
              {"late", grade.lateness.late},
              {"team", or_null(student.team)},
              {"submitted", grade.lateness.submitted ? Json(*grade.lateness.submitted) : Json()},
              {"verdict", nullptr},
              {"backend", name_of(conditions.backend)},
              {"seed", conditions.seed}};
    if (mark.record) {
      line.update(json_of(mark.record->result));
      line["backend"] = name_of(conditions.backend);
      line["speeds"] = mark.record->speeds;
      line["versions"] = mark.record->versions;
      line["source"] = exercise.worksheet
                           ? kept_notebook("sources", submission.source).string()
                           : kept_code("sources", submission.source, exercise).string();
    }
    line["file"] = or_null(submission.file);
    line["file_hash"] = or_null(submission.hash);
    line["exercise_hash"] = keys.standard(exercise.id()).hash;
    line["course_hash"] = keys.course_hash();
    line["gpu"] = or_null(conditions.gpu);
    line["evidence_alone"] = conditions.backend == Backend::sim;
    lines += compact_text(line) + "\n";
  }
  return lines;
}

}  // namespace labrun::grading
