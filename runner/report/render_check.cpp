// The verdict on a file, the cause at its line, and the next step.
#include <fmt/core.h>

#include <algorithm>

#include "model/cards.h"
#include "report/excerpt.h"
#include "report/render.h"
#include "report/render_notebook.h"
#include "report/render_roofline.h"
#include "report/text.h"
#include "support/lines.h"
#include "support/lists.h"
#include "support/wording.h"

namespace labrun {
namespace {

constexpr std::size_t most_printed_lines = 40;
constexpr std::size_t bar_width = 20;

void add_heading(Page& page, const Result& result) {
  page.add(result.file, Ink::bold);
  if (!result.device.empty() && result.verdict != Verdict::error) {
    page.add(" · ").add(result.backend == Backend::sim ? "simulator" : result.device);
    if (result.backend == Backend::sim && result.device != course_card().name) {
      page.add(" as " + result.device);
    }
    page.add(result.judged_by == "local" ? "" : " at " + result.judged_by);
    page.add(fmt::format(" · seed {}", result.seed));
  }
  page.end_line().gap();
}

void add_verdict(Page& page, const Result& result) {
  page.add("  ");
  if (result.verdict == Verdict::error) {
    add_sign(page, RungState::unverified);
    page.add(" ").paragraph("Not judged. " + as_sentence(result.error));
  } else if (result.verdict == Verdict::failed) {
    const bool compiles = std::ranges::find(result.findings, FindingKind::compile_error,
                                            &Finding::kind) == result.findings.end();
    add_sign(page, RungState::failed);
    page.add(" ").paragraph(compiles ? "not correct yet" : "does not compile yet");
  } else {
    add_sign(page, RungState::passed);
    page.add(" ").paragraph("correct on " + counted(result.cases_passed, "case") +
                            (result.simulated ? "; no races, nothing out of bounds" : ""));
  }
}

std::string pass_mark_in_words(const RungResult& rung, const PassMark& mark, const Timing& speed) {
  const std::string needed =
      fmt::format("{}% of {}'s speed{}", figure(mark.percent), baseline_in_words(speed.baseline),
                  mark.provisional ? " (provisional: not set for this GPU)" : "");
  if (speed.percent() >= mark.percent) {
    return "it reaches the pass mark, " + needed;
  }
  const bool counts_hold = std::ranges::all_of(rung.evidence, &Evidence::holds);
  return (counts_hold ? "it must reach " : "it must also reach ") + needed;
}

void add_rungs(Page& page, const Result& result) {
  const std::size_t name_width = largest_of(mapped(result.rungs, &RungResult::name), width_of);
  for (const RungResult& rung : result.rungs) {
    std::string detail = rung.reason;
    if (rung.mark && result.speed) {
      detail += (detail.empty() ? "" : "; ") + pass_mark_in_words(rung, *rung.mark, *result.speed);
    }
    add_sign(page.add("  "), rung.state);
    page.add(" ").add(padded(rung.name, name_width + 3)).paragraph(detail);
  }
}

void add_speed(Page& page, const Timing& speed, const std::string& timed_case) {
  page.gap().add("  ").add(bar(speed.percent() / 100, bar_width), Ink::green).add("  ");
  page.paragraph(in_words(speed), Ink::bold);
  page.add("  ").paragraph(
      fmt::format(
          "yours took {} ms and the baseline {} ms, with {} (means of {} runs, spread {:.1f}%)",
          figure(speed.ms), figure(speed.baseline_ms), timed_case, speed.samples,
          100 * speed.spread),
      Ink::faint);
}

void add_figures(Page& page, const Figures& figures, const std::optional<Timing>& speed) {
  page.gap().add("  ").paragraph(fmt::format(
      "{}memory footprint {} · relative error {:.1e}{}",
      speed ? "bandwidth " + with_prefix(figures.bytes_per_second(speed->ms), "B/s") + " · " : "",
      with_prefix(figures.footprint_bytes, "B"), figures.relative_error,
      speed ? "" : ", with " + figures.test_case));
}

void add_summary(Page& page, const Result& result) {
  if (result.summary.empty()) {
    return;
  }
  const SourceLine line{.line = result.summary_line};
  if (std::ranges::find(result.findings, line, &Finding::where) == result.findings.end()) {
    add_excerpt(page.gap(), result.sources, line);
  }
  page.gap().add("  ").paragraph(result.summary);
}

void add_printed(Page& page, const std::string& printed) {
  const std::vector<std::string_view> lines = lines_of(printed);
  if (!lines.empty()) {
    page.gap().add("  Your code printed:").end_line();
  }
  for (std::size_t index = 0; index < std::min(lines.size(), most_printed_lines); ++index) {
    page.add("    ").add(lines[index]).end_line();
  }
  if (lines.size() > most_printed_lines) {
    page.add("    ").paragraph(
        "… and more. To see less, print from fewer threads, or run one small case with --size.",
        Ink::faint);
  }
}

void add_pictures(Page& page, const std::vector<std::string>& pictures) {
  if (!pictures.empty()) {
    page.gap().add("  Pictures:").end_line();
  }
  for (const std::string& picture : pictures) {
    page.add("    ").add(picture).end_line();
  }
}

std::string prediction_of(const Result& result) {
  if (!result.prediction) {
    return "";
  }
  return fmt::format(
      "You predicted {}%{}. ", figure(*result.prediction),
      result.speed ? fmt::format(" and measured {}%", figure(result.speed->percent())) : "");
}

void add_ending(Page& page, const Result& result) {
  page.gap();
  if (!result.no_gpu.empty()) {
    page.add("  ").paragraph(
        "This ran on the simulator, which cannot measure speed. " + as_sentence(result.no_gpu),
        Ink::faint);
  }
  for (const std::string& note : result.notes) {
    page.add("  ").paragraph(as_sentence(note));
  }
  const Points points = points_of(result);
  const std::string standing =
      prediction_of(result) + (points.most > 0 ? in_words(points) + "." : "");
  if (result.verdict != Verdict::error && !standing.empty()) {
    page.add("  ").paragraph(trimmed(standing));
  }
  if (!result.next_step.empty()) {
    page.add("  ").paragraph(result.next_step, Ink::bold);
  }
}

}  // namespace

std::string in_words(const Points& points) {
  std::string words = fmt::format("{} of {}", points.proven(), counted(points.most, "point"));
  if (points.untimed > 0) {
    words += points.earned == 0 ? " proven, speed not measured"
                                : fmt::format(" proven, speed not measured for {}", points.untimed);
  }
  if (points.pending > points.untimed) {
    words += fmt::format("; {} pending", points.pending - points.untimed);
  }
  if (points.need_gpu > 0) {
    words += fmt::format("; {} for a GPU to judge", points.need_gpu);
  }
  return words;
}

std::string in_words(const Timing& speed) {
  return fmt::format("{}% of {}'s speed", figure(speed.percent()),
                     baseline_in_words(speed.baseline));
}

std::string render_check(const Result& result, const Terminal& terminal) {
  Page page(terminal);
  add_heading(page, result);
  add_verdict(page, result);
  if (is_correct(result.verdict)) {
    add_rungs(page, result);
  }
  if (result.speed) {
    add_speed(page, *result.speed, result.timed_case);
  }
  if (result.figures) {
    add_figures(page, *result.figures, result.speed);
  }
  add_worksheet(page, result.worksheet);
  add_findings(page, result.sources, result.findings);
  add_summary(page, result);
  add_printed(page, result.printed);
  add_pictures(page, result.pictures);
  add_ending(page, result);
  return page.text();
}

std::string render_totals(const std::vector<Result>& results, const Terminal& terminal) {
  Page page(terminal);
  const std::size_t file_width = largest_of(mapped(results, &Result::file), width_of);
  Points total;
  for (const Result& result : results) {
    const Points points = points_of(result);
    total += points;
    page.add(padded(result.file, file_width + 3)).add(padded(name_of(result.verdict), 10));
    page.paragraph(result.verdict == Verdict::error || points.most == 0 ? "" : in_words(points));
  }
  return page.paragraph(fmt::format("In all, {}.", in_words(total)), Ink::bold).text();
}

}  // namespace labrun
