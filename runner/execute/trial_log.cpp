#include "execute/trial_log.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "execute/size_paths.h"
#include "sim/program.h"

namespace labrun {

Trials trials_of(const CheckRequest& request) {
  const Problem& problem = request.problem;
  if (request.only_case) {
    return {{make_trial(problem, *request.only_case, request.seed)}};
  }
  Trials trials;
  for (const Case& small : small_cases(problem)) {
    trials.small.push_back(make_trial(problem, small, request.seed));
  }
  for (const NamedCase& named : problem.named_cases) {
    trials.small.insert(trials.small.end() - 1, make_named_trial(problem, named, request.seed));
  }
  if (problem.timed) {
    trials.timed = make_trial(problem, *problem.timed, request.seed);
  }
  return trials;
}

bool TrialLog::record_build(const Builds& builds) {
  const Compilation& checked = builds.interpreted;
  if (checked.ok() && builds.optimised.ok()) {
    seen.findings = checked.advice;
    std::ranges::copy(builds.optimised.advice, std::back_inserter(seen.findings));
    seen.optimised_ptx = builds.optimised.ptx;
    seen.kernels = builds.optimised.kernels;
    return true;
  }
  // Most mistakes show in both builds, and some in only one.
  seen.findings = checked.findings;
  for (const Finding& finding : builds.optimised.findings) {
    if (std::ranges::count(checked.findings, finding.where, &Finding::where) == 0) {
      seen.findings.push_back(finding);
    }
  }
  return false;
}

bool TrialLog::record(TrialReport report, const Trial& trial) {
  const bool failed = has_error(report.findings);
  const auto earlier = static_cast<std::ptrdiff_t>(seen.findings.size());
  for (Finding& finding : report.findings) {
    const auto first = seen.findings.begin();
    if (std::none_of(first, first + earlier, [&](const Finding& known) {
          return known.kind == finding.kind && known.where == finding.where;
        })) {
      if (finding.test_case.empty()) {
        finding.test_case = describe_trial(problem_, trial);
      }
      seen.findings.push_back(std::move(finding));
    }
  }
  if (failed || seen.printed.empty()) {
    seen.printed = std::move(report.printed);
  }
  if (!report.pictures.empty() && !has_photo_pictures_) {
    seen.pictures = std::move(report.pictures);
    has_photo_pictures_ = trial.has_photo();
  }
  if (report.figures) {
    seen.figures = std::move(report.figures);
  }
  if (report.profile) {
    seen.profile = std::move(report.profile);
    seen.useful_profile = std::move(report.useful_profile);
    seen.host_work = std::move(report.host_work);
    seen.profile_sizes = trial.sizes;
  }
  if (unsupported.empty()) {
    unsupported = std::move(report.unsupported);
  }
  return !failed;
}

void TrialLog::compare_kernels(const std::set<std::string>& launched, const Trial& trial,
                               const Trials& trials) {
  if (problem_.gpu_only || !seen.unverified.empty() || launched.empty()) {
    return;
  }
  const std::string sizes = describe(problem_, trial.sizes);
  for (const std::string& kernel : launched) {
    if (!simulated_kernels.contains(kernel)) {
      seen.unverified = fmt::format(
          "With {}, solve launches {}, which no small case launched on the simulator, so that "
          "kernel was neither checked for races nor counted. Let small sizes use it too.",
          sizes, sim::source_name(kernel));
      return;
    }
  }
  const std::optional<Profile>& counted = seen.useful_profile ? seen.useful_profile : seen.profile;
  if (trials.timed && trial.sizes == trials.timed->sizes && counted &&
      std::ranges::none_of(counted->kernels, [&](const KernelProfile& kernel) {
        return launched.contains(kernel.resources.kernel);
      })) {
    seen.unverified = fmt::format(
        "With {}, solve launches {}, and none of the kernels that were counted with {}. Let both "
        "sizes use the same kernel.",
        sizes, sim::source_name(*launched.begin()), describe(problem_, trials.counted().sizes));
  }
}

}  // namespace labrun
