// One student's page, which accounts for every point.
#include <fmt/core.h>

#include <algorithm>

#include "course/questions.h"
#include "grading/grades/gradebook.h"
#include "grading/intake/sorter.h"
#include "grading/pages/feedback_text.h"
#include "grading/pages/listing.h"
#include "grading/pages/pages.h"
#include "report/render.h"
#include "support/wording.h"

namespace labrun::grading {
namespace {

constexpr std::size_t most_notebook_mistakes = 50;

void add_rungs(const Element& section, const Result& result) {
  for (const RungResult& rung : result.rungs) {
    const Element row = section.add("rung");
    row.set("name", rung.name)
        .set("state", name_of(rung.state))
        .set("earned", rung.state == RungState::passed ? rung.points : 0)
        .set("points", rung.points)
        .set("reason", rung.reason);
    if (rung.mark) {
      row.set("mark", rung.mark->percent).set("provisional", rung.mark->provisional ? "yes" : "");
    }
  }
  for (const WorksheetRow& row : result.worksheet) {
    const auto told = [](const Count& count) {
      return count.right             ? "right"
             : count.written.empty() ? "not given"
                                     : count.written + ". " + count.remark;
    };
    section.add("count")
        .set("case", row.label)
        .set("flops", told(row.flops))
        .set("bytes", told(row.bytes))
        .set("regime", row.predicted ? "predicted" : "not predicted");
  }
}

void add_grids_and_steps(const Element& box, const Finding& finding) {
  for (const FindingGrid& grid : finding.grids) {
    const Element table = box.add("grid");
    table.set("title", grid.title).set("legend", grid.legend);
    std::size_t next = 0;
    for (const std::string& marks : grid.marks) {
      const Element row = table.add("row");
      row.set("marks", grid.values.empty() ? marks : "");
      for (std::size_t column = 0; column < marks.size() && next < grid.values.size(); ++column) {
        row.add("cell").set("mark", marks.substr(column, 1)).set("value", grid.values[next++]);
      }
    }
  }
  for (const FindingStep& step : finding.steps) {
    box.add("step")
        .set("line", step.where.line)
        .set("header", step.where.file)
        .set("thread", step.thread)
        .set("text", step.text);
  }
}

void add_findings(const Element& section, const Result& result, Listing& listing) {
  std::set<int> shown;
  for (const Finding& finding : result.findings) {
    const Element box = section.add("finding");
    box.set("severity", severity_of(finding.kind))
        .set("kind", in_words(finding.kind))
        .set("line", finding.where.line)
        .set("header", finding.where.file)
        .set("case", finding.test_case)
        .set("message", finding.message);
    listing.add_excerpts(box, {finding.where, finding.other}, finding.message,
                         severity_of(finding.kind));
    add_grids_and_steps(box, finding);
    shown.insert(finding.where.line);
  }
  // What keeps a correct file from a rung need not be a finding.
  std::vector<SourceLine> places;
  for (const RungResult& rung : result.rungs) {
    for (const Evidence& evidence : rung.evidence) {
      if (!evidence.holds && !shown.contains(evidence.line)) {
        places.push_back({evidence.line});
      }
    }
  }
  listing.add_excerpts(section, places, result.findings.empty() ? result.summary : "", "advice");
}

void add_mark(const Element& page, const Mark& mark, const Grader& grader) {
  const Element section = page.add("exercise");
  section.set("id", mark.exercise->id())
      .set("title", mark.exercise->title)
      .set("status", name_of(mark.status))
      .set("cause", mark.points ? "" : mark.cause)
      .set("points", mark.points ? points_text(*mark.points) : "")
      .set("most", mark.exercise->max_points())
      .set("outcome", outcome_of(mark))
      .set("override", mark.override_reason)
      .set("file", mark.submission.file)
      .set("hash", mark.submission.hash.substr(0, 12));
  if (mark.status != Status::graded || !mark.record) {
    return;
  }
  const Result& result = mark.record->result;
  section.set("summary", result.summary)
      .set("printed", result.printed)
      .set("speed", result.speed ? labrun::in_words(*result.speed) : "");
  add_rungs(section, result);
  for (const std::string& note : result.notes) {
    section.add("note").set("text", note);
  }
  if (!mark.exercise->worksheet) {
    Listing listing(read_source(kept_code(grader.sources, mark.submission.source, *mark.exercise)));
    add_findings(section, result, listing);
    listing.add_files(section);
  }
}

std::string right_answer(const Question& question, const AnswerKey& key) {
  const auto choice = static_cast<std::size_t>(key.answer);
  return question.choices.empty()
             ? fmt::format("{}", key.answer)
             : fmt::format("({}) {}", letter_of(choice), question.choices.at(choice));
}

void add_notebook(const Element& page, const LabCredit& entry, const Grader& grader) {
  const Credit& credit = entry.credit;
  const Element notebook = page.add("notebook");
  notebook.set("lab", entry.lab->id).set("doubt", entry.doubt);
  if (!entry.doubt.empty()) {
    return;
  }
  notebook.set("questions", credit.questions)
      .set("answered", credit.answered)
      .set("right", credit.right)
      .set("unmarked", credit.unmarked)
      .set("asked", credit.predictions_asked)
      .set("made", credit.predictions_made);
  for (const Question& question : load_questions(*grader.selection.course, *entry.lab)) {
    const std::string given = entry.notebook.value(EntryKind::answer, question.id);
    if (question.key && !question.is_right(given)) {
      notebook.add("question")
          .set("id", question.id)
          .set("ask", question.ask)
          .set("given", given)
          .set("answer", right_answer(question, *question.key))
          .set("explanation", question.key->explanation);
    }
  }
  std::vector<std::string> unpredicted;
  for (const Exercise& exercise : entry.lab->exercises) {
    if (exercise.asks_prediction() && !entry.notebook.prediction(exercise)) {
      unpredicted.push_back(exercise.name);
    }
  }
  notebook.set("unpredicted", listed(unpredicted, "or"));
  const std::size_t shown = std::min(credit.mistakes.size(), most_notebook_mistakes);
  for (std::size_t index = 0; index < shown; ++index) {
    notebook.add("note").set("text", credit.mistakes[index]);
  }
  if (shown < credit.mistakes.size()) {
    notebook.add("note").set("text", fmt::format("And {} more.", credit.mistakes.size() - shown));
  }
}

void add_remarks(const Element& page, const Grade& grade) {
  const auto remark = [&](const std::string& text) { page.add("remark").set("text", text); };
  for (const Adjustment& entry : grade.adjustments) {
    if (entry.kind == Adjustment::Kind::file) {
      remark("Your instructor chose '" + entry.file + "': " + entry.reason);
    } else if (entry.kind == Adjustment::Kind::days_late) {
      remark("Days late: " + points_text(entry.amount) + ". " + entry.reason);
    } else if (entry.kind == Adjustment::Kind::partner) {
      remark("You worked with a partner. " + entry.reason);
    }
  }
  if (grade.awaits_lateness) {
    remark("Your instructor has not yet decided whether it was late, and by how much.");
  }
  std::ranges::for_each(grade.student->contents.remarks, remark);
}

}  // namespace

void describe_run(const Element& page, const Grader& grader) {
  const Conditions& conditions = grader.keys.conditions();
  page.set("title", grader.selection.title())
      .set("seed", std::to_string(conditions.seed))
      .set("gpu", conditions.gpu)
      .set("version", versions().at("labrun"))
      .set("course", grader.keys.course_hash().substr(0, 12))
      .set("notice", conditions.backend == Backend::sim ? simulator_notice : "");
}

std::string feedback_page(const Grade& grade, const Grader& grader, const std::string& alias) {
  const Document document;
  const Element page = document.root();
  describe_run(page, grader);
  page.set("student", grade.student->identity.label())
      .set("alias", alias)
      .set("total", grade.total ? points_text(*grade.total) : "")
      .set("most", grade.most)
      .set("late", grade.lateness.in_words())
      .set("handed-in", grade.lateness.handed_in)
      .set("last-part", grade.lateness.last_part)
      .set("due", grade.lateness.due);
  for (const Mark& mark : grade.marks) {
    add_mark(page, mark, grader);
  }
  for (const Amendment& amendment : grade.amendments) {
    page.add("amendment")
        .set("what", amendment.what)
        .set("points", amendment.points)
        .set("reason", amendment.reason);
  }
  for (const LabCredit& entry : grade.credits) {
    add_notebook(page, entry, grader);
  }
  add_remarks(page, grade);
  return document.render("feedback.xsl");
}

}  // namespace labrun::grading
