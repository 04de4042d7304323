#include "grading/pages/feedback_text.h"

#include <fmt/core.h>

#include <algorithm>

#include "report/text.h"
#include "support/lines.h"

namespace labrun::grading {
namespace {

std::string told(const Finding& finding) {
  const SourceLine& where = finding.where;
  return fmt::format(
      "{}{}{}",
      where.line == 0
          ? ""
          : fmt::format("{}line {}: ", where.file.empty() ? "" : where.file + ", ", where.line),
      finding.message, finding.test_case.empty() ? "" : " (With " + finding.test_case + ".)");
}

std::string headline_of(const Grade& grade) {
  return grade.total
             ? fmt::format("Total: {} of {}", points_text(*grade.total), points_text(grade.most))
             : "The total is not final yet";
}

std::string headline_of(const Mark& mark) {
  return fmt::format("{}: {} of {}. {}", mark.exercise->id(),
                     mark.points ? points_text(*mark.points) : "?", mark.exercise->max_points(),
                     outcome_of(mark));
}

}  // namespace

std::string outcome_of(const Mark& mark) {
  if (!mark.override_reason.empty()) {
    return "Set by your instructor: " + mark.override_reason;
  }
  if (mark.status != Status::graded || !mark.record) {
    return mark.status == Status::missing ? mark.cause : "Waiting for your instructor.";
  }
  const Result& result = mark.record->result;
  if (mark.submission.starter) {
    return "This is the starter, unchanged.";
  }
  if (result.verdict == Verdict::failed) {
    return "Not correct.";
  }
  const auto failed = std::ranges::find(result.rungs, RungState::failed, &RungResult::state);
  if (failed != result.rungs.end()) {
    return fmt::format("The rung {} is not passed.", failed->name);
  }
  return result.pending_points > 0 ? "Correct, but one of the rungs could not be judged."
                                   : "Every rung passed.";
}

std::string account_of(const Mark& mark) {
  if (mark.status != Status::graded || !mark.record) {
    return mark.cause;
  }
  const Result& result = mark.record->result;
  std::string text = fmt::format("{}{}\n\n", mark.submission.file,
                                 mark.submission.starter ? " is the starter, unchanged." : "");
  for (const RungResult& rung : result.rungs) {
    text += fmt::format("{}: {}{}{}\n", rung.name, name_of(rung.state),
                        rung.reason.empty() ? "" : "; ", rung.reason);
  }
  text += result.summary.empty() ? "" : "\n" + result.summary + "\n";
  for (const Finding& finding : result.findings) {
    text += "\n" + told(finding) + "\n";
  }
  return text + (result.printed.empty() ? "" : "\nIt printed:\n" + result.printed);
}

std::string amendments_of(const Grade& grade) {
  std::string text;
  for (const Amendment& amendment : grade.amendments) {
    text += fmt::format("{} ({}{}). {}\n", amendment.what, amendment.points > 0 ? "+" : "",
                        points_text(amendment.points), amendment.reason);
  }
  return text;
}

std::string feedback_text(const Grade& grade) {
  std::string text = fmt::format("Feedback for {}\n{}\n{}", grade.student->identity.label(),
                                 headline_of(grade), amendments_of(grade));
  for (const Mark& mark : grade.marks) {
    text += fmt::format("\n---- {}\n{}", headline_of(mark),
                        mark.status == Status::missing ? "" : account_of(mark) + "\n");
  }
  for (const std::string& remark : grade.student->contents.remarks) {
    text += "\n" + remark + "\n";
  }
  return printable(text);
}

std::string feedback_comment(const Grade& grade) {
  std::string text = headline_of(grade) + "\n";
  for (const Mark& mark : grade.marks) {
    const bool is_explained =
        mark.record && mark.override_reason.empty() && !mark.submission.starter;
    const Finding* const fault = is_explained ? first_error(mark.record->result.findings) : nullptr;
    text += headline_of(mark) + (fault != nullptr ? " " + replaced(told(*fault), "\n", " ") : "") +
            "\n";
  }
  text += amendments_of(grade);
  text.pop_back();
  return replaced(printable(text), "\n", " | ");
}

}  // namespace labrun::grading
