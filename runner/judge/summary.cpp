#include "judge/summary.h"

#include <fmt/core.h>

#include <algorithm>

#include "course/measure.h"
#include "support/lists.h"
#include "support/wording.h"

namespace labrun {
namespace {

void explain_miss(Result& result, const std::string& standing, const RungResult& rung,
                  const Evidence& miss) {
  const Measure& measure = measure_named(miss.measure);
  const bool too_high = miss.at_most && miss.value > *miss.at_most;
  result.summary =
      fmt::format("{}: {}, but the rung {} {}. ", standing, rung.reason,
                  too_high ? "allows at most" : "needs at least",
                  measure.with_unit((too_high ? miss.at_most : miss.at_least).value_or(0)));
  result.summary_line = miss.line;
  if (!miss.remedy.empty()) {
    result.summary += as_sentence(miss.remedy);
    return;
  }
  result.summary +=
      miss.line > 0 ? fmt::format("Look at line {}", miss.line) : "Read the lesson again";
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
           "No count can show what is missing. Compare your kernel with each step of the lesson "
           "and its hints.";
  }
  return start +
         "Its counts are already good enough for this rung. Try another block size, or another "
         "amount of work for each thread. `labrun profile` shows each line's counts.";
}

// Says once what holds for both loads and stores.
void join_loads_and_stores(std::vector<std::string>& clauses, const std::string& loads_measure,
                           const std::string& stores_measure, const std::string& both) {
  const auto loads = std::ranges::find(clauses, measure_named(loads_measure).explain(1));
  const auto stores = std::ranges::find(clauses, measure_named(stores_measure).explain(1));
  if (loads != clauses.end() && stores != clauses.end()) {
    *loads = both;
    clauses.erase(stores);
  }
}

std::string explain_top(const RungResult& top) {
  if (top.evidence.empty()) {
    return top.state == RungState::unmeasured
               ? fmt::format(
                     "`{}` is judged by speed alone. The speed was not measured, so this check "
                     "cannot tell whether your kernel is faster than the starter.",
                     top.name)
               : "";
  }
  std::vector<std::string> clauses = mapped(top.evidence, [](const Evidence& evidence) {
    return measure_named(evidence.measure).explain(evidence.value);
  });
  join_loads_and_stores(clauses, "global_load_sector_ratio", "global_store_sector_ratio",
                        "its global loads and stores are coalesced");
  join_loads_and_stores(clauses, "shared_load_wavefront_ratio", "shared_store_wavefront_ratio",
                        "it has no bank conflicts");
  return fmt::format("{}`{}` holds: {}.", top.state == RungState::passed ? "" : "The evidence for ",
                     top.name, listed(clauses, "and"));
}

}  // namespace

void summarise(Result& result) {
  const auto rung = std::ranges::find(result.rungs, RungState::failed, &RungResult::state);
  if (rung == result.rungs.end()) {
    result.summary = explain_top(result.rungs.back());
    return;
  }
  const std::string standing =
      rung == result.rungs.begin()
          ? fmt::format("The output is correct. `{}` does not hold yet", rung->name)
          : fmt::format("`{}` holds. `{}` does not yet", std::prev(rung)->name, rung->name);
  const auto miss = std::ranges::find(rung->evidence, false, &Evidence::holds);
  if (miss != rung->evidence.end()) {
    explain_miss(result, standing, *rung, *miss);
  } else if (result.speed && rung->mark) {
    result.summary = fmt::format(
        "{}: the kernel reaches {}% of {}'s speed, but the rung needs {}%. {}", standing,
        figure(result.speed->percent()), baseline_in_words(result.speed->baseline),
        figure(rung->mark->percent), remedy_for_slowness(result, *rung));
  }
}

}  // namespace labrun
