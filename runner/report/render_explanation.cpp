#include "report/render_explanation.h"

#include <fmt/core.h>

#include "model/result_json.h"
#include "report/excerpt.h"
#include "report/json_document.h"
#include "support/wording.h"

namespace labrun {
namespace {

constexpr std::string_view step_margin = "     │   ";

void add_steps(Page& page, const SourceTexts& sources, const std::vector<FindingStep>& steps) {
  page.gap().add("  ").paragraph("How it was made, step by step", Ink::bold);
  const FindingStep* previous = nullptr;
  for (const FindingStep& step : steps) {
    const bool is_new_line = previous == nullptr || previous->where != step.where;
    if (is_new_line) {
      add_excerpt(page, sources, step.where);
    }
    page.add(step_margin, Ink::faint);
    if (!step.thread.empty() && (previous == nullptr || previous->thread != step.thread)) {
      page.add(step.thread + ": ", Ink::faint);
    }
    page.paragraph(step.text, Ink::plain, step_margin);
    previous = &step;
  }
}

}  // namespace

std::string render_explanation(const ExplainedFile& explained, const Terminal& terminal) {
  const Explanation& explanation = explained.explanation;
  Page page(terminal);
  page.add(explained.file, Ink::bold)
      .add(fmt::format(" · simulator · seed {}", explained.seed))
      .end_line();
  if (!explanation.error.empty()) {
    page.gap().add("  ").paragraph("Not explained. " + as_sentence(explanation.error));
  }
  add_findings(page, explained.sources, explanation.findings);
  if (!explanation.story) {
    return page.text();
  }
  const Finding& story = *explanation.story;
  if (!explanation.findings.empty()) {
    page.gap().add("  ").paragraph(
        "Mend that first. What follows is one way that the threads may run.");
  }
  page.gap().add("  ").add(story.elements.at(0).name(),
                           is_error(story.kind) ? Ink::red : Ink::green);
  page.paragraph(" with " + story.test_case);
  add_finding_body(page, explained.sources, story);
  if (!story.steps.empty()) {
    add_steps(page, explained.sources, story.steps);
  }
  return page.text();
}

std::string explanation_json(const ExplainedFile& explained, bool for_page) {
  const Explanation& explanation = explained.explanation;
  const Finding story = explanation.story.value_or(Finding{.elements = {{}}});
  const FindingElement& element = story.elements.at(0);
  const Json whole = json_of(story, for_page ? Detail::whole : Detail::shown);
  Json writer;
  if (element.got && story.where.line > 0) {
    const FindingThread thread = story.threads.empty() ? FindingThread() : story.threads[0];
    writer = {{"line", story.where.line},
              {"header", or_null(story.where.file)},
              {"thread", thread.thread},
              {"block", thread.block}};
  }
  Json json{{"file", explained.file},
            {"seed", explained.seed},
            {"case", whole["case"]},
            {"element", explanation.story ? Json(element.name()) : Json()},
            {"right", explanation.story ? Json(!is_error(story.kind)) : Json()},
            {"got", or_null(element.got)},
            {"expected", or_null(element.expected)},
            {"written_by", writer}};
  for (const char* key : {"missing_inputs", "extra_inputs", "message", "steps", "grids"}) {
    json[key] = whole[key];
  }
  json["findings"] = json_of(explanation.findings);
  json["error"] = or_null(explanation.error);
  return document(json);
}

}  // namespace labrun
