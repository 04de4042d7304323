#include "judge/summary.h"

#include <fmt/core.h>

#include <algorithm>

#include "course/measure.h"
#include "support/wording.h"

namespace labrun {
namespace {

void explain_miss(Result& result, const std::string& standing, const RungResult& rung,
                  const Evidence& miss) {
  const Measure& measure = measure_named(miss.measure);
  const bool too_high = miss.at_most && miss.value > *miss.at_most;
  result.summary = fmt::format("{} because {}, and {} {} {}. ", standing, rung.reason, rung.name,
                               too_high ? "allows at most" : "needs at least",
                               figure((too_high ? miss.at_most : miss.at_least).value_or(0)));
  result.summary_line = miss.line;
  if (!miss.remedy.empty()) {
    result.summary += as_sentence(miss.remedy);
    return;
  }
  result.summary +=
      miss.line > 0 ? fmt::format("Look at line {}", miss.line) : "Look at the lesson again";
  result.summary += measure.remedy.empty() ? "." : fmt::format(": {}.", measure.remedy);
}

std::string remedy_for_slowness(const Result& result, const RungResult& rung) {
  const auto advice = std::ranges::find_if(result.findings, [](const Finding& finding) {
    return finding.where.line > 0 && finding.where.file.empty() &&
           finding.kind != FindingKind::same_value_write;
  });
  const std::string start =
      advice == result.findings.end()
          ? ""
          : fmt::format("Start with the advice on line {}. ", advice->where.line);
  if (rung.evidence.empty()) {
    return start +
           "No count can show what is missing, so hold your kernel against each step of the lesson "
           "and its hints.";
  }
  return start +
         "Its counts reach the rung, so try changing the size of a block and the work of each "
         "thread; `labrun profile` shows each line's counts.";
}

std::string explain_top(const RungResult& top) {
  if (top.evidence.empty()) {
    return top.state == RungState::unmeasured
               ? fmt::format(
                     "Only its speed can show whether the kernel reaches {}, so this check cannot "
                     "tell it from the starter.",
                     top.name)
               : "";
  }
  std::vector<std::string> clauses;
  clauses.reserve(top.evidence.size());
  for (const Evidence& evidence : top.evidence) {
    clauses.push_back(measure_named(evidence.measure).explain(evidence.value));
  }
  return fmt::format("The kernel {} {}: {}.",
                     top.state == RungState::passed ? "reaches" : "has the counts for", top.name,
                     listed(clauses, "and"));
}

}  // namespace

void summarise(Result& result) {
  const auto rung = std::ranges::find(result.rungs, RungState::failed, &RungResult::state);
  if (rung == result.rungs.end()) {
    result.summary = explain_top(result.rungs.back());
    return;
  }
  const std::string standing = rung == result.rungs.begin()
                                   ? "The kernel is correct but reaches no rung"
                                   : fmt::format("The kernel stops at {}", std::prev(rung)->name);
  const auto miss = std::ranges::find(rung->evidence, false, &Evidence::holds);
  if (miss != rung->evidence.end()) {
    explain_miss(result, standing, *rung, *miss);
  } else if (result.speed && rung->mark) {
    result.summary =
        fmt::format("{} because it runs at {}% of {}, and {} needs {}%. {}", standing,
                    figure(result.speed->percent()), baseline_in_words(result.speed->baseline),
                    rung->name, figure(rung->mark->percent), remedy_for_slowness(result, *rung));
  }
}

}  // namespace labrun
