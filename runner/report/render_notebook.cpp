#include "report/render_notebook.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ctime>

#include "course/measure.h"
#include "report/markdown.h"
#include "report/render.h"
#include "report/text.h"
#include "support/lines.h"
#include "support/wording.h"
#include "workspace/projects.h"

namespace labrun {
namespace {

constexpr std::size_t label_width = 12;
constexpr std::size_t most_versions = 8;
constexpr std::size_t most_diff_lines = 24;

void add_count(Page& page, std::string_view name, const Count& count) {
  add_sign(page.add("    "), count.right ? RungState::passed : RungState::failed);
  page.add(" ").add(padded(name, 8));
  if (count.right) {
    page.paragraph(count.written);
  } else {
    page.paragraph(count.written.empty() ? count.remark : count.written + ": " + count.remark);
  }
}

Page& add_label(Page& page, std::string_view label) {
  return page.add("  ").add(padded(label, label_width), Ink::faint);
}

std::string local_time(std::time_t time) {
  std::tm parts{};
  std::array<char, 32> text{};
  localtime_r(&time, &parts);
  return {text.data(), std::strftime(text.data(), text.size(), "%b %d %H:%M", &parts)};
}

void add_version(Page& page, const Attempt& attempt) {
  page.add(local_time(attempt.time), Ink::faint).add("  ");
  add_sign(page, attempt.verdict == Verdict::passed ? RungState::passed : RungState::failed);
  if (!is_correct(attempt.verdict)) {
    page.add(" ").paragraph("not correct");
    return;
  }
  page.add(" ").paragraph(fmt::format(
      "{}; {}", attempt.verdict == Verdict::passed ? "passed" : "correct, but a rung is not passed",
      attempt.speed ? in_words(*attempt.speed) + " on " + attempt.device : "not timed"));
  for (const Measure& measure : measures()) {
    if (const auto counted = attempt.evidence.find(measure.name);
        counted != attempt.evidence.end()) {
      add_label(page, "")
          .add(repeated(" ", 16))
          .paragraph(measure.explain(counted->second), Ink::faint);
    }
  }
}

void add_hypothesis(Page& page, const std::string& hypothesis, std::optional<double> prediction) {
  if (!hypothesis.empty()) {
    add_label(page, "hypothesis").paragraph(hypothesis);
  }
  if (prediction) {
    add_label(page, "predicted").paragraph(figure(*prediction) + "%");
  }
}

void add_step(Page& page, const WorklogStep& step) {
  page.gap().add(step.exercise->name, Ink::bold).add(" · ").paragraph(step.exercise->title);
  if (step.hypothesis.empty()) {
    add_label(page, "hypothesis")
        .paragraph("none yet: labrun predict " + step.exercise->id(), Ink::faint);
  }
  add_hypothesis(page, step.hypothesis, step.prediction);
  if (step.versions.empty()) {
    add_label(page, "checks").paragraph("none yet", Ink::faint);
  }
  const std::size_t left_out = step.versions.size() - std::min(step.versions.size(), most_versions);
  if (left_out > 0) {
    add_label(page, "checks")
        .paragraph(counted(left_out, "earlier version") + ", then", Ink::faint);
  }
  for (std::size_t index = left_out; index < step.versions.size(); ++index) {
    add_version(add_label(page, index == 0 ? "checks" : ""), step.versions[index]);
  }
  if (step.lecture) {
    add_label(page, "lecture").paragraph(figure(*step.lecture) + "%");
  }
}

void add_diff(Page& page, std::string_view diff) {
  std::vector<std::string_view> lines = lines_of(diff);
  const std::size_t left_out = lines.size() - std::min(lines.size(), most_diff_lines);
  lines.resize(lines.size() - left_out);
  for (const std::string_view& line : lines) {
    const Ink other = line.starts_with('-') ? Ink::red : Ink::faint;
    add_label(page, &line == lines.data() ? "changed" : "");
    page.add(clipped(printable(line), page.room()), line.starts_with('+') ? Ink::green : other)
        .end_line();
  }
  if (left_out > 0) {
    add_label(page, "").paragraph(counted(left_out, "more line") + " in the report", Ink::faint);
  }
}

void add_project_version(Page& page, const WorklogStep& step, std::size_t index) {
  const Attempt& version = step.versions[index];
  const Experiment experiment = version.experiment.value_or(Experiment());
  const bool correct = is_correct(version.verdict);
  page.gap().add("  ").add(padded(version_name(step, index) + " ", label_width), Ink::bold);
  add_sign(page, correct ? RungState::passed : RungState::failed);
  page.add(correct ? " correct  " : " not correct  ")
      .paragraph(local_time(version.time), Ink::faint);
  add_hypothesis(page, experiment.hypothesis, experiment.prediction);
  add_diff(page, diff_of_version(step, index));
  if (version.speed) {
    add_label(page, "timed").paragraph(in_words(*version.speed) + " on " + version.device);
  }
  if (!experiment.counts.empty()) {
    add_label(page, "counted").paragraph(counts_in_words(step, experiment));
  }
  for (const Experiment::Diagnosis& diagnosis : experiment.diagnoses) {
    add_label(page, is_error(diagnosis.kind) ? "fault" : "advice")
        .paragraph(
            fmt::format("{}{}", name_of(diagnosis.kind),
                        diagnosis.line > 0 ? fmt::format(" on line {}", diagnosis.line) : ""));
  }
}

void add_project(Page& page, const WorklogStep& step) {
  const Exercise& project = *step.exercise;
  page.gap().add(project.name, Ink::bold);
  page.paragraph(project.title == project.name ? "" : " · " + project.title);
  for (std::size_t index = 0; index < step.versions.size(); ++index) {
    add_project_version(page, step, index);
  }
  if (step.versions.empty()) {
    add_label(page, "checks").paragraph("none yet", Ink::faint);
  }
  if (!step.hypothesis.empty() || step.prediction) {
    page.gap().add("  ").paragraph("To try next", Ink::bold);
    add_hypothesis(page, step.hypothesis, step.prediction);
  }
}

}  // namespace

std::string render_question(const Question& question, std::size_t number, std::size_t count,
                            const Terminal& terminal) {
  Page page(terminal);
  page.add(fmt::format("Question {} of {}", number, count), Ink::bold);
  page.add(" · " + question.id, Ink::faint).end_line();
  add_markdown(page, question.ask);
  for (std::size_t index = 0; index < question.choices.size(); ++index) {
    page.add(fmt::format("  {}) ", letter_of(index))).paragraph(question.choices[index]);
  }
  return page.text();
}

std::string render_answer(const Question& question, const std::string& written,
                          const Terminal& terminal) {
  Page page(terminal);
  if (!question.key) {
    return page
        .paragraph(fmt::format("You answered {}. This copy of the course has no answer key, so "
                               "labrun cannot say if that is right.",
                               written))
        .text();
  }
  const bool right = question.is_right(written);
  add_sign(page, right ? RungState::passed : RungState::failed);
  page.add(" ").paragraph(fmt::format("{} is {}.", written, right ? "right" : "not right"));
  add_markdown(page, question.key->explanation);
  return page.text();
}

void add_worksheet(Page& page, const std::vector<WorksheetRow>& rows) {
  for (const WorksheetRow& row : rows) {
    page.gap().add("  ").paragraph(row.label, Ink::bold);
    add_count(page, "FLOPs", row.flops);
    add_count(page, "bytes", row.bytes);
    if (row.predicted) {
      page.add("    · regime  ").paragraph(fmt::format("you predict {}", name_of(*row.predicted)));
    } else {
      add_sign(page.add("    "), RungState::failed);
      page.add(" regime  ").paragraph("not predicted yet");
    }
  }
}

std::string render_worklog(const Worklog& worklog, const Terminal& terminal) {
  Page page(terminal);
  page.paragraph(fmt::format("{} · {}", worklog.lab->id, worklog.lab->title), Ink::bold);
  for (const WorklogStep& step : worklog.steps) {
    (step.exercise->is_project() ? add_project : add_step)(page, step);
  }
  if (worklog.lab->holds_projects()) {
    page.gap().paragraph(
        "`labrun report --out report.html` makes a report of this, with your notes.", Ink::faint);
  }
  return page.text();
}

}  // namespace labrun
