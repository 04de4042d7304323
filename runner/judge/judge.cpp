#include "judge/judge.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "course/measure.h"
#include "judge/advice.h"
#include "judge/summary.h"
#include "judge/worksheet.h"

namespace labrun {
namespace {

Work work_of(const Problem& problem, const Sizes& sizes) {
  return {problem.flops(sizes), problem.bytes(sizes)};
}

std::vector<Finding> errors_first(std::vector<Finding> findings) {
  std::ranges::stable_partition(findings, is_error, &Finding::kind);
  return findings;
}

Evidence weigh(const EvidenceRule& rule, const Problem& problem, const Profile& profile,
               const Sizes& sizes) {
  const Measure& measure = measure_named(rule.measure);
  Evidence evidence{.measure = rule.measure,
                    .value = measure.value(profile, work_of(problem, sizes)),
                    .holds = true,
                    .line = measure.line_to_blame(profile),
                    .remedy = rule.remedy};
  if (rule.at_least) {
    const double least = (*rule.at_least)(sizes);
    evidence.at_least = least;
    evidence.holds &= evidence.value >= least;
  }
  if (rule.at_most) {
    const double most = (*rule.at_most)(sizes);
    evidence.at_most = most;
    evidence.holds &= evidence.value <= most;
  }
  return evidence;
}

// Decides one rung of a correct file, whatever became of the rungs below it.
void decide(RungResult& result, const Rung& rung, const Problem& problem,
            const Observation& observation) {
  const bool verified = observation.unverified.empty();
  std::set<std::string> rests_on_waste;
  if (verified && observation.profile) {
    for (const EvidenceRule& rule : rung.evidence) {
      Evidence evidence = weigh(rule, problem, *observation.profile, observation.profile_sizes);
      // Wasted work has its cost, but it must not make up for what the real work lacks.
      if (evidence.holds && observation.useful_profile) {
        const Evidence useful =
            weigh(rule, problem, *observation.useful_profile, observation.profile_sizes);
        if (!useful.holds) {
          evidence = useful;
          rests_on_waste.insert(rule.measure);
        }
      }
      result.evidence.push_back(evidence);
    }
  }
  const auto missed = std::ranges::find(result.evidence, false, &Evidence::holds);
  if (!observation.host_work.empty()) {
    result.state = RungState::failed;
    result.reason = "the output does not come from a kernel";
  } else if (missed != result.evidence.end()) {
    result.state = RungState::failed;
    result.reason = measure_named(missed->measure).explain(missed->value);
    if (rests_on_waste.contains(missed->measure)) {
      result.reason += " (counting only the work that the output depends on)";
    }
  } else if (result.mark && observation.timing &&
             !(observation.timing->percent() >= result.mark->percent)) {
    // An honest solution must not fail on a mark that was set on other hardware.
    const bool is_guess = result.mark->provisional;
    result.state = is_guess ? RungState::unmeasured : RungState::failed;
    result.reason =
        is_guess ? "slower than a provisional pass mark, which cannot fail you" : "too slow";
  } else if (!verified || result.evidence.size() != rung.evidence.size()) {
    result.state = RungState::unverified;
    result.reason = "the simulator could not confirm it";
  } else if (result.mark && !observation.timing) {
    result.state = RungState::unmeasured;
    result.reason =
        fmt::format("{}{}", rung.evidence.empty() ? "" : "the counts are right; ",
                    observation.backend == Backend::sim ? "only a GPU can measure its speed"
                                                        : "its speed was not measured");
  } else {
    result.state = RungState::passed;
  }
}

void climb(Result& result, const Exercise& exercise, const Problem& problem,
           const Observation& observation) {
  const bool worksheet_complete = std::ranges::all_of(result.worksheet, &WorksheetRow::complete);
  const RungResult* stopped_at = nullptr;
  for (std::size_t index = 0; index < result.rungs.size(); ++index) {
    RungResult& rung = result.rungs[index];
    decide(rung, exercise.rungs[index], problem, observation);
    if (!worksheet_complete) {
      rung.state = RungState::failed;
      rung.reason = "the worksheet is not complete";
    }
    if (stopped_at != nullptr) {
      rung.state = RungState::failed;
      rung.reason = fmt::format("needs {} first", stopped_at->name);
    } else if (rung.state == RungState::failed) {
      stopped_at = &rung;
    } else {
      (rung.state == RungState::passed ? result.points : result.pending_points) += rung.points;
    }
  }
  result.verdict = stopped_at == nullptr ? Verdict::passed : Verdict::partial;
}

// What the Result says whatever the verdict, with every rung still undecided.
Result describe_run(const Exercise& exercise, const Observation& observation) {
  Result result{.exercise = exercise.id(),
                .backend = observation.backend,
                .device = observation.device.name,
                .no_gpu = observation.no_gpu,
                .seed = observation.seed,
                .error = observation.not_judged,
                .cases_passed = observation.cases_passed,
                .simulated = observation.unverified.empty(),
                .max_points = exercise.max_points(),
                .findings = errors_first(observation.findings),
                .printed = observation.printed};
  for (const Rung& rung : exercise.rungs) {
    result.rungs.push_back(
        {.name = rung.name, .state = RungState::unverified, .points = rung.points});
    if (rung.speed) {
      result.rungs.back().mark = rung.speed->on(observation.device.name);
    }
  }
  return result;
}

std::vector<Evidence> first_misses(const Result& result) {
  std::vector<Evidence> misses;
  const auto rung = std::ranges::find(result.rungs, RungState::failed, &RungResult::state);
  if (rung != result.rungs.end()) {
    std::ranges::copy_if(rung->evidence, std::back_inserter(misses),
                         [](const Evidence& evidence) { return !evidence.holds; });
  }
  return misses;
}

void add_advice(std::vector<Finding>& findings, const Problem& problem,
                const Observation& observation, const std::vector<Evidence>& misses) {
  if (observation.profile) {
    std::ranges::move(
        advise(*observation.profile, work_of(problem, observation.profile_sizes), misses),
        std::back_inserter(findings));
  }
}

}  // namespace

Result judge(const Exercise& exercise, const Problem& problem, const Observation& observation,
             Coverage coverage, const Notebook& notebook) {
  Result result = describe_run(exercise, observation);
  result.simulated = result.simulated && !problem.gpu_only;
  result.prediction = notebook.prediction(exercise);
  result.worksheet = judge_worksheet(exercise, problem, notebook);
  if (!observation.not_judged.empty()) {
    return result;
  }
  if (problem.gpu_only) {
    result.notes.emplace_back(
        "Only the GPU ran this exercise. The simulator did not, so labrun has not looked for "
        "races.");
  }
  if (has_error(result.findings)) {
    result.verdict = Verdict::failed;
    // It calls the writes harmless, and they may be the very cause.
    std::erase_if(result.findings, [](const Finding& finding) {
      return finding.kind == FindingKind::same_value_write;
    });
    for (RungResult& rung : result.rungs) {
      rung.state = RungState::failed;
      rung.reason = "the output must be correct first";
    }
    return result;
  }

  result.figures = observation.figures;
  if (observation.timing) {
    result.speed = observation.timing;
    result.timed_case = describe(problem, observation.timing_sizes);
  }
  for (const std::string& note : {observation.unverified, observation.untimed}) {
    if (!note.empty() && std::ranges::count(result.findings, note, &Finding::message) == 0) {
      result.notes.push_back(note);
    }
  }
  if (coverage == Coverage::all_cases) {
    climb(result, exercise, problem, observation);
  } else {
    result.verdict = Verdict::passed;
    for (RungResult& rung : result.rungs) {
      rung.mark.reset();
      rung.reason = "not judged, because only one case was run";
    }
  }
  if (!observation.host_work.empty()) {
    result.summary = observation.host_work;
    return result;
  }
  // A given kernel is not the student's to improve.
  if (exercise.worksheet) {
    return result;
  }
  // A rule's own remedy is all the advice.
  const std::vector<Evidence> misses = first_misses(result);
  if (misses.empty() || misses.front().remedy.empty()) {
    add_advice(result.findings, problem, observation, misses);
  }
  const bool too_slow = result.verdict == Verdict::partial && misses.empty();
  if (too_slow && observation.profile) {
    if (const std::optional<Finding> idle = advise_on_idle_warps(*observation.profile)) {
      result.findings.push_back(*idle);
    }
  }
  if (coverage == Coverage::all_cases) {
    summarise(result);
  }
  return result;
}

ProfileResult judge_profile(const Exercise& exercise, const Problem& problem,
                            const Observation& observation) {
  ProfileResult result{.exercise = exercise.id(),
                       .test_case = describe(problem, observation.profile_sizes),
                       .seed = observation.seed,
                       .profile = observation.profile,
                       .error = observation.not_judged,
                       .findings = errors_first(observation.findings)};
  add_advice(result.findings, problem, observation, {});
  return result;
}

bool reaches(const Result& result, bool all_rungs) {
  return result.verdict == Verdict::passed || (result.verdict == Verdict::partial && !all_rungs &&
                                               result.rungs.front().state != RungState::failed);
}

}  // namespace labrun
