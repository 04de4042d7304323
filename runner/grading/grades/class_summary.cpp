#include "grading/grades/class_summary.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "report/text.h"
#include "support/lines.h"
#include "support/wording.h"

namespace labrun::grading {
namespace {

using Topic = Concern::Topic;

void tally(ExerciseSummary& summary, const Mark& mark, const Record& record,
           const std::string& name) {
  const Result& result = record.result;
  summary.not_correct += result.verdict == Verdict::failed ? 1 : 0;
  for (std::size_t rung = 0; rung < result.rungs.size(); ++rung) {
    summary.passed.at(rung) += result.rungs[rung].state == RungState::passed ? 1 : 0;
    summary.pending.at(rung) += is_pending(result.rungs[rung].state) ? 1 : 0;
  }
  std::set<FindingKind> seen;
  for (const Finding& finding : result.findings) {
    if (!mark.submission.starter && seen.insert(finding.kind).second) {
      Mistake& mistake = summary.mistakes[finding.kind];
      mistake.example = mistake.students++ == 0 ? finding.message : mistake.example;
    }
  }
  if (result.speed) {
    summary.baseline = result.speed->baseline;
    summary.speeds.push_back({name, result.speed->percent()});
  }
}

std::string why_pending(const Result& result) {
  std::string why = fmt::format("{} pending.", counted(result.pending_points, "point"));
  for (const std::string& note : result.notes) {
    why += " " + note;
  }
  for (const Finding& finding : result.findings) {
    why += finding.kind == FindingKind::unsupported ? " " + finding.message : "";
  }
  return why;
}

constexpr const char* missing_fault = "missing";
constexpr const char* starter_fault = "untouched starter";

// In a few words, what cost the points; empty if nothing did.
std::string fault_of(const Mark& mark) {
  if (!mark.override_reason.empty()) {
    return "points set by you";
  }
  if (mark.status != Status::graded || !mark.record) {
    return mark.status == Status::missing ? missing_fault
                                          : replaced(name_of(mark.status), "_", " ");
  }
  const Result& result = mark.record->result;
  if (mark.submission.starter) {
    return starter_fault;
  }
  if (const Finding* error = first_error(result.findings)) {
    return in_words(error->kind);
  }
  const auto failed = std::ranges::find(result.rungs, RungState::failed, &RungResult::state);
  if (failed == result.rungs.end()) {
    return "";
  }
  return mark.exercise->worksheet ? "worksheet not right" : "did not pass " + failed->name;
}

std::optional<Concern> concern_about(const Mark& mark, const std::string& who, Backend backend) {
  const std::string id = mark.exercise->id();
  if (!mark.override_reason.empty() || mark.status == Status::missing) {
    return std::nullopt;
  }
  if (mark.status != Status::graded || !mark.record) {
    return Concern{mark.status == Status::undecided ? Topic::undecided : Topic::not_judged, who,
                   id + ": " + mark.cause};
  }
  if (mark.record->standing == Standing::near_mark) {
    return Concern{Topic::not_judged, who,
                   id + ": Its speed is near a pass mark, and could not be measured again. For "
                        "now, the first measurement counts."};
  }
  const Result& result = mark.record->result;
  if (std::ranges::count(result.rungs, RungState::unverified, &RungResult::state) > 0 ||
      (result.pending_points > 0 && backend == Backend::gpu)) {
    return Concern{Topic::pending, who, id + ": " + why_pending(result)};
  }
  return std::nullopt;
}

void add_notebook_concerns(const LabCredit& entry, const std::string& who,
                           std::vector<Concern>& concerns) {
  const std::string notebook = entry.lab->id + "'s notebook: ";
  if (!entry.override_reason.empty()) {
    return;
  }
  if (!entry.doubt.empty()) {
    concerns.push_back({Topic::undecided, who, notebook + entry.doubt});
  } else if (entry.credit.unmarked > 0) {
    concerns.push_back(
        {entry.points ? Topic::files : Topic::not_judged, who,
         fmt::format(
             "{}{} not marked, because there is no answer key in solutions/{}/answers.yaml.",
             notebook, counted(entry.credit.unmarked, "answer"), entry.lab->id)});
  } else if (!entry.credit.mistakes.empty()) {
    concerns.push_back({Topic::files, who,
                        fmt::format("{}{} could not be used, such as {}", notebook,
                                    counted(entry.credit.mistakes.size(), "line"),
                                    entry.credit.mistakes.front())});
  }
}

}  // namespace

std::string in_words(FindingKind kind) {
  return replaced(name_of(kind), "_", " ");
}

std::string_view heading_of(Topic topic) {
  static constexpr std::array headings{
      "Not judged, and not scored: fix the cause and run the same command again",
      "Undecided, and not scored: choose a file or set the points in the adjustments file",
      "No total, since it is not known how late the work was",
      "Rungs that could be neither passed nor failed, and earn nothing unless you set the points",
      "The roster",
      "Files with the code of the course's reference, which are scored as they are",
      "The downloads",
      "On the roster with no hand-in, and left as they were",
      "Missing, and scored 0",
      "Handed in the untouched starter",
      "Files that were not graded",
      "Kernels that compile to the same code: worth a look, but not proof of copying"};
  return headings.at(static_cast<std::size_t>(topic));
}

ClassSummary::ClassSummary(const Selection& selection) {
  for (const Exercise* exercise : selection.exercises) {
    const std::vector<int> zeros(exercise->rungs.size());
    exercises.push_back({exercise, zeros, zeros});
  }
}

void ClassSummary::add(const Grade& grade, const std::string& name, const std::string& page,
                       Backend backend) {
  const Identity& identity = grade.student->identity;
  const std::string who = identity.label();
  StudentSummary& student =
      students.emplace_back(StudentSummary{who, page, grade.total, grade.lateness.in_words()});
  late += grade.lateness.late ? 1 : 0;
  most = grade.most;
  if (grade.total) {
    totals.push_back({name, *grade.total});
  }
  for (std::size_t index = 0; index < grade.marks.size(); ++index) {
    const Mark& mark = grade.marks[index];
    ExerciseSummary& summary = exercises[index];
    const std::string fault = fault_of(mark);
    summary.overridden += mark.override_reason.empty() ? 0 : 1;
    summary.missing += fault == missing_fault ? 1 : 0;
    summary.unscored += mark.points ? 0 : 1;
    if (!fault.empty()) {
      student.faults[fault].push_back(mark.exercise->id());
    }
    if (mark.status == Status::graded && mark.record) {
      tally(summary, mark, *mark.record, name);
    }
    if (!mark.submission.copy_of.empty()) {
      concerns.push_back({Topic::reference, who,
                          fmt::format("{}: '{}' has the code of {}.", mark.exercise->id(),
                                      mark.submission.file, mark.submission.copy_of)});
    } else if (mark.record && !mark.record->kernel_code.empty()) {
      summary.by_kernel_code[mark.record->kernel_code][identity.team.empty() ? who : identity.team]
          .push_back(who);
    }
    if (const std::optional<Concern> concern = concern_about(mark, who, backend)) {
      concerns.push_back(*concern);
    }
  }
  for (const auto& [fault, topic] :
       {std::pair{missing_fault, Topic::missing}, {starter_fault, Topic::starter}}) {
    if (student.faults.contains(fault)) {
      concerns.push_back({topic, who, listed(student.faults.at(fault), "and")});
    }
  }
  for (const LabCredit& entry : grade.credits) {
    add_notebook_concerns(entry, who, concerns);
  }
  if (grade.awaits_lateness) {
    concerns.push_back({Topic::lateness, who, grade.lateness.doubt});
  }
  for (const std::string& remark : grade.student->contents.remarks) {
    concerns.push_back({Topic::files, who, remark});
  }
}

void ClassSummary::compare_kernels(const ShippedCode& shipped) {
  for (const ExerciseSummary& summary : exercises) {
    const std::string id = summary.exercise->id();
    for (const auto& [code, authors] : summary.by_kernel_code) {
      std::vector<std::string> group;
      for (const auto& [author, members] : authors) {
        group.push_back(listed(members, "with"));
      }
      if (const auto solution = shipped.find({id, code}); solution != shipped.end()) {
        if (solution->second.empty()) {
          continue;  // They have all left the starter's kernels as they were.
        }
        group.push_back("the course's " + solution->second);
      }
      if (group.size() > 1) {
        concerns.push_back({Topic::alike, "", id + ": " + listed(group, "and")});
      }
    }
  }
}

std::vector<Concern> ClassSummary::sorted_concerns() const {
  std::vector<Concern> sorted = concerns;
  std::ranges::stable_sort(sorted, {}, &Concern::topic);
  return sorted;
}

std::size_t ClassSummary::count(Topic topic) const {
  return static_cast<std::size_t>(std::ranges::count(concerns, topic, &Concern::topic));
}

std::string concerns_text(const ClassSummary& summary) {
  std::string text;
  std::optional<Topic> topic;
  for (const Concern& concern : summary.sorted_concerns()) {
    if (std::exchange(topic, concern.topic) != concern.topic) {
      text += fmt::format("{}{}\n", text.empty() ? "" : "\n", heading_of(concern.topic));
    }
    const std::string line = concern.who.empty() ? concern.text : concern.who + ": " + concern.text;
    text += "  " + printable(replaced(line, "\n", " ")) + "\n";
  }
  return text;
}

}  // namespace labrun::grading
