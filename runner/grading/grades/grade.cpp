#include "grading/grades/grade.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "grading/intake/sorter.h"
#include "judge/judge.h"
#include "support/files.h"
#include "support/wording.h"

namespace labrun::grading {
namespace {

using Kind = Adjustment::Kind;

double to_hundredths(double points) {
  return std::round(points * 100) / 100 + 0.0;  // Adding zero turns -0 into 0.
}

// As yet without its Record, if it needs one.
Mark mark_for(const Exercise& exercise, const std::map<std::string, Submission>& found,
              const std::string& key, const std::string& file) {
  const auto submission = found.find(key);
  if (submission == found.end()) {
    return {.exercise = &exercise, .cause = fmt::format("No {} was handed in.", file), .points = 0};
  }
  const std::string& doubt = submission->second.doubt;
  return {&exercise, doubt.empty() ? Status::graded : Status::undecided, doubt, submission->second};
}

void complete(Mark& mark, std::optional<Record> record) {
  if (record && record->standing != Standing::not_judged) {
    mark.points = record->result.points;
  } else {
    mark.status = Status::not_judged;
    mark.cause = record ? record->trouble : "It has not been run yet.";
  }
  mark.record = std::move(record);
}

double most_of(const Credit& credit, const NotebookRule& rule) {
  return rule.answer * credit.questions + rule.prediction * credit.predictions_asked;
}

// An exercise that has no points yet may earn them all.
Earnings earnings_of(const Grade& grade, const NotebookRule& rule) {
  Earnings earned;
  for (const Mark& mark : grade.marks) {
    earned[mark.exercise->id()] = {mark.points.value_or(mark.exercise->max_points()),
                                   mark.record && mark.record->result.backend == Backend::sim};
  }
  for (const LabCredit& entry : grade.credits) {
    earned[answers_part(entry.lab->id)].points =
        rule.answer * (entry.credit.right + entry.credit.unmarked);
    earned[predictions_part(entry.lab->id)].points =
        rule.prediction * entry.credit.predictions_made;
  }
  return earned;
}

void charge_for_lateness(Grade& grade, const std::optional<LateRule>& rule, double earned) {
  const Adjustment* const extension = find_entry(grade.adjustments, Kind::extension);
  if (extension != nullptr) {
    grade.amendments.push_back({fmt::format("Extension of {} {}", extension->amount,
                                            extension->amount == 1 ? "day" : "days"),
                                0, extension->reason});
  }
  if (!rule) {
    return;
  }
  const std::optional<double>& days = grade.lateness.days;
  if (!days) {
    grade.awaits_lateness = earned > 0 && rule->percent_per_day > 0;
  } else if (*days > 0) {
    const double percent = std::min(100.0, *days * rule->percent_per_day);
    grade.amendments.push_back(
        {fmt::format("{}: {}%", grade.lateness.in_words(), points_text(percent)),
         to_hundredths(-earned * percent / 100), rule->reason});
  }
}

void add_up(Grade& grade, const Adjustments& rules) {
  double exercises = 0;
  bool complete = true;
  for (const Mark& mark : grade.marks) {
    exercises += mark.points.value_or(0);
    grade.most += mark.exercise->max_points();
    complete &= mark.points.has_value();
  }
  for (const LabCredit& entry : grade.credits) {
    grade.most += entry.most;
    complete &= entry.points.has_value();
    if (entry.points && (entry.most > 0 || !entry.override_reason.empty())) {
      const std::string counts = fmt::format("Out of {}, for {} and {}.", points_text(entry.most),
                                             counted(entry.credit.right, "right answer"),
                                             counted(entry.credit.predictions_made, "prediction"));
      grade.amendments.push_back({entry.lab->id + " notebook", *entry.points,
                                  entry.override_reason.empty() ? counts : entry.override_reason});
    }
  }
  const auto so_far = [&] {
    double sum = exercises;
    for (const Amendment& amendment : grade.amendments) {
      sum += amendment.points;
    }
    return to_hundredths(sum);
  };
  charge_for_lateness(grade, rules.late, so_far());
  for (const Adjustment& entry : grade.adjustments) {
    if (entry.kind == Kind::mark) {
      grade.amendments.push_back({entry.subject, entry.amount, entry.reason});
    }
  }
  if (const Adjustment* penalty = find_entry(grade.adjustments, Kind::penalty)) {
    grade.amendments.push_back({fmt::format("Penalty: {}%", points_text(penalty->amount)),
                                to_hundredths(-so_far() * penalty->amount / 100), penalty->reason});
  }
  if (complete && !grade.awaits_lateness) {
    grade.total = so_far();
  }
}

}  // namespace

std::string_view name_of(Status status) {
  static constexpr std::array names{"graded", "missing", "undecided", "not_judged"};
  return names.at(static_cast<std::size_t>(status));
}

std::string points_text(double points) {
  return fmt::format("{}", to_hundredths(points));
}

double most_points(const Selection& selection, const NotebookRule& rule) {
  double most = 0;
  for (const Exercise* exercise : selection.exercises) {
    most += exercise->max_points();
  }
  for (const Lab* lab : selection.whole_labs) {
    most += most_of(credit_of(*selection.course, *lab, {}), rule);
  }
  return most;
}

Grade Grader::grade(const Student& student, const std::vector<Adjustment>& own) const {
  Grade grade{.student = &student, .adjustments = own};
  for (const Exercise* exercise : selection.exercises) {
    Mark mark =
        exercise->worksheet ? mark_worksheet(student, *exercise) : mark_code(student, *exercise);
    if (mark.status == Status::undecided && undecided_is_zero) {
      mark.points = 0;
    }
    if (const Adjustment* set = find_entry(own, Kind::points, exercise->id())) {
      mark.points = set->amount;
      mark.override_reason = set->reason;
    }
    grade.marks.push_back(std::move(mark));
  }
  for (const Lab* lab : selection.whole_labs) {
    LabCredit entry = credit_for(student, *lab, own);
    if (entry.credit.questions + entry.credit.predictions_asked > 0) {
      grade.credits.push_back(std::move(entry));
    }
  }
  grade.lateness = lateness_of(student.identity, earnings_of(grade, adjustments.notebook), own,
                               adjustments.late);
  add_up(grade, adjustments);
  return grade;
}

Mark Grader::mark_code(const Student& student, const Exercise& exercise) const {
  Mark mark = mark_for(exercise, student.contents.exercises, exercise.id(), exercise.name + ".cu");
  if (mark.status == Status::graded) {
    complete(mark, records.load(keys.key(exercise.id(), mark.submission.source)));
  }
  // Every clone holds these starters, and they must not leave a class without totals.
  const Problem& problem = keys.standard(exercise.id()).problem;
  if (mark.status == Status::not_judged && mark.submission.starter && problem.gpu_only) {
    return {.exercise = &exercise, .cause = "Only the starter was handed in.", .points = 0};
  }
  if (!mark.submission.borrowed.empty() && mark.points.value_or(0) > 0) {
    return {&exercise, Status::undecided,
            fmt::format("'{}' is the starter of {}, unchanged.", mark.submission.file,
                        mark.submission.borrowed)};
  }
  weigh_rivals(student, mark);
  return mark;
}

void Grader::weigh_rivals(const Student& student, Mark& mark) const {
  const std::string id = mark.exercise->id();
  const auto [first, last] = student.contents.rivals.equal_range(id);
  for (auto rival = first; rival != last && mark.points; ++rival) {
    const std::optional<Record> record = records.load(keys.key(id, rival->second.source));
    const bool is_judged = record && record->standing != Standing::not_judged;
    if ((is_judged ? record->result.points : mark.exercise->max_points()) > *mark.points) {
      const std::string& file = mark.submission.file;
      mark = {
          mark.exercise, Status::undecided,
          fmt::format("{}, but '{}' may be meant for it, and {}.",
                      file.empty() ? "No file has its name"
                                   : fmt::format("'{}' earns {}", file, points_text(*mark.points)),
                      rival->second.file,
                      is_judged ? fmt::format("would earn {}", record->result.points)
                                : "could not be judged")};
    }
  }
}

LabCredit Grader::credit_for(const Student& student, const Lab& lab,
                             const std::vector<Adjustment>& own) const {
  const NotebookRule& rule = adjustments.notebook;
  LabCredit entry{.lab = &lab, .notebook = notebook_of(student, lab.id)};
  entry.credit = credit_of(*selection.course, lab, entry.notebook);
  entry.most = most_of(entry.credit, rule);
  if (const auto found = student.contents.notebooks.find(lab.id);
      found != student.contents.notebooks.end()) {
    entry.doubt = found->second.doubt;
  }
  const bool awaits_choice = !entry.doubt.empty() && entry.most > 0 && !undecided_is_zero;
  const bool awaits_key = entry.credit.unmarked > 0 && rule.answer > 0;
  if (const Adjustment* set = find_entry(own, Kind::points, lab.id)) {
    entry.points = set->amount;
    entry.override_reason = set->reason;
  } else if (!awaits_choice && !awaits_key) {
    entry.points = to_hundredths(rule.answer * entry.credit.right +
                                 rule.prediction * entry.credit.predictions_made);
  }
  return entry;
}

// The kernel is the course's own, so there is nothing to run.
Mark Grader::mark_worksheet(const Student& student, const Exercise& exercise) const {
  Mark mark = mark_for(exercise, student.contents.notebooks, exercise.lab,
                       fmt::format("{}/{}", exercise.lab, notebook_name));
  if (mark.status == Status::graded) {
    const Standard& standard = keys.standard(exercise.id());
    const Observation nothing{.backend = keys.conditions().backend, .seed = keys.conditions().seed};
    complete(mark, record_of(judge(standard.exercise, standard.problem, nothing,
                                   Coverage::all_cases, notebook_of(student, exercise.lab))));
  }
  return mark;
}

Notebook Grader::notebook_of(const Student& student, const std::string& lab) const {
  const auto found = student.contents.notebooks.find(lab);
  if (found == student.contents.notebooks.end() || !found->second.doubt.empty()) {
    return {};
  }
  return {read_file(kept_notebook(sources, found->second.source)), found->second.file};
}

}  // namespace labrun::grading
