#include "execute/explanation.h"

#include <algorithm>
#include <sstream>

#include "course/members.h"
#include "course/sizes.h"
#include "execute/comparison.h"
#include "execute/explainer.h"
#include "execute/trial_log.h"
#include "support/error.h"
#include "support/lines.h"
#include "support/phase_log.h"
#include "support/wording.h"

namespace labrun {
namespace {

constexpr Limits explainer_limits{.memory_bytes = std::size_t{4} << 30};
constexpr std::int64_t effort_in_a_check = 4'000'000;
constexpr std::int64_t effort_on_request = 40'000'000;
constexpr double explainer_backstop_seconds = 60;
constexpr std::size_t fewest_elements_worth_telling = 4;

const WorkerJob<ExplainRequest, Explanation> explain_job("explain", run_explain);

// The trial that a finding's `test_case` stands for.
Trial trial_described(const CheckRequest& request, const std::string& test_case) {
  const Trials trials = trials_of(request);
  for (const Trial& trial : trials.small) {
    if (describe_trial(request.problem, trial) == test_case) {
      return trial;
    }
  }
  return trial_with(request.problem, parse_case(request.problem, test_case).sizes, request.seed);
}

// Reads "C[1][2]", and also "C[1, 2]".
FindingElement element_typed(const Problem& problem, std::string typed) {
  const std::string whole = typed;
  std::ranges::replace_if(
      typed, [](char letter) { return letter == '[' || letter == ']' || letter == ','; }, ' ');
  std::istringstream words(typed);
  FindingElement element;
  words >> element.buffer;
  for (std::uint64_t index = 0; words >> index;) {
    element.index.push_back(index);
  }
  std::vector<std::string> names;
  for (const Argument& buffer : buffers_of(problem)) {
    if (is_result(buffer) && buffer.name == element.buffer && words.eof() &&
        whole.find('-') == std::string::npos && element.index.size() <= buffer.shape.size()) {
      return element;
    }
    if (is_result(buffer)) {
      names.push_back(
          FindingElement{buffer.name, std::vector<std::uint64_t>(buffer.shape.size())}.name());
    }
  }
  throw Error("--at: '{}' is not an element of an output. Write it like '{}'", whole,
              listed(names, "' or '"));
}

// The first that is not right among those that the name covers, or else the first of them.
std::optional<OutputElement> element_in(const Explainer::Attempt& attempt,
                                        const FindingElement& named) {
  std::optional<OutputElement> first;
  for (std::size_t buffer = 0; buffer < attempt.values.buffers.size(); ++buffer) {
    const Argument& argument = attempt.values.buffers[buffer];
    if (!is_result(argument) || (!named.buffer.empty() && named.buffer != argument.name)) {
      continue;
    }
    const explain::Output output = attempt.values.output(attempt.results, buffer);
    std::size_t start = 0;
    std::size_t count = output.marks.size();
    for (std::size_t axis = 0; axis < named.index.size(); ++axis) {
      if (named.index[axis] >= output.got.shape[axis]) {
        return std::nullopt;
      }
      count = output.got.stride(axis);
      start += named.index[axis] * count;
    }
    if (const std::size_t wrong = output.marks.find_first_not_of(explain::plain_mark, start);
        wrong < start + count) {
      return OutputElement{buffer, wrong};
    }
    first = first.value_or(OutputElement{buffer, start});
  }
  return first;
}

// The cases on which to look for the element, the most telling first.
std::vector<Trial> trials_to_tell(const ExplainRequest& request, const LoadedFiles& files,
                                  Explainer& explainer, std::vector<Finding>& errors) {
  const CheckRequest& check = request.check;
  std::vector<Trial> trials = request.test_case.empty()
                                  ? trials_of(check).small
                                  : std::vector{trial_described(check, request.test_case)};
  const std::string refusal = too_large_to_simulate(check.problem, trials.front());
  std::erase_if(trials, [&](const Trial& trial) {
    return !too_large_to_simulate(check.problem, trial).empty();
  });
  if (trials.empty()) {
    throw Error(refusal + " Try smaller sizes.");
  }
  for (const Trial& trial : trials) {
    errors = run_on_simulator(check.problem, trial, files, sim::Mode::check, {check.card})
                 .report.findings;
    std::erase_if(errors, [](const Finding& finding) { return !is_error(finding.kind); });
    if (errors.empty()) {
      continue;
    }
    std::vector<Trial> failing{trial};
    if (trials.size() > 1 && is_about_values(errors[0])) {
      if (const Explainer::Attempt* const smaller = explainer.smaller_like(trial, errors[0])) {
        failing.insert(failing.begin(), smaller->values.trial);
      }
    }
    std::erase_if(errors, is_about_values);
    for (Finding& error : errors) {
      error.test_case = describe_trial(check.problem, trial);
    }
    failing.insert(failing.end(), trials.begin(), trials.end());
    return failing;
  }
  std::ranges::stable_partition(trials, [&](const Trial& trial) {
    return !trial.has_photo() && buffers_of(check.problem).at(0).element_count(trial.sizes) >=
                                     fewest_elements_worth_telling;
  });
  return trials;
}

Explanation tell_story(const ExplainRequest& request, const LoadedFiles& files) {
  const Problem& problem = request.check.problem;
  if (!std::ranges::all_of(problem.arguments, has_even_parts)) {
    throw Error("labrun cannot follow values through a struct whose members differ in size");
  }
  const FindingElement named =
      request.element.empty() ? FindingElement() : element_typed(problem, request.element);
  Explainer explainer(problem, files, request.check.card, effort_on_request);
  Explanation explanation;
  const std::vector<Trial> trials = trials_to_tell(request, files, explainer, explanation.findings);
  for (const Trial& trial : trials) {
    const Explainer::Attempt* const attempt = explainer.attempt(trial);
    if (attempt == nullptr && explanation.findings.empty()) {
      throw Error(describe(problem, trial.sizes) +
                  " is too large to follow. Try smaller sizes with --size.");
    }
    if (attempt == nullptr) {
      return explanation;
    }
    if (const std::optional<OutputElement> element = element_in(*attempt, named)) {
      // Beside a race, a value that happens to be right tells nothing.
      if (explanation.findings.empty() || !named.buffer.empty() ||
          !attempt->values.is_right(attempt->results)) {
        explanation.story = explainer.tell(*attempt, *element);
      }
      return explanation;
    }
  }
  throw Error("--at: there is no {} with {}. Indices count from 0, and --size gives other sizes",
              named.name(), describe(problem, trials.back().sizes));
}

}  // namespace

void explain_findings(const CheckRequest& request, CheckPlace& place, CheckBuilds& builds,
                      std::vector<Finding>& findings, const StepReport& report) {
  const auto failure = std::ranges::find_if(findings, may_be_explained);
  if (failure == findings.end() || request.problem.gpu_only) {
    return;
  }
  if (!std::ranges::all_of(request.problem.arguments, has_even_parts)) {
    for (Finding& finding : findings) {
      if (is_about_values(finding)) {
        finding.message = trimmed(facts_in(finding) + " " + remark_in(finding));
      }
    }
    return;
  }
  log_phase("looking for the cause");
  if (report) {
    report("looking for the cause");
  }
  try {
    const Builds reference = builds.reference();
    const CardBuilds student = place.builds_to_simulate(builds);
    Child child("the explainer", explainer_limits, [&](Channel& parent) {
      const LoadedFiles files(request.problem, reference, student.builds);
      const Trial trial = trial_described(request, failure->test_case);
      Explainer(request.problem, files, student.card, effort_in_a_check)
          .explain(findings, trial, !request.only_case || trial.has_photo());
      parent.send(TrialReport{findings});
    });
    findings = child.receive<TrialReport>(explainer_backstop_seconds).findings;
    log_phase("explained");
  } catch (const Error& error) {
    log_phase(std::string("not explained: ") + error.what());
  }
}

Explanation run_explain(const ExplainRequest& request, const StepReport& report) {
  try {
    if (request.check.problem.gpu_only) {
      throw Error(
          "this exercise is judged on the GPU alone, so the simulator cannot follow its values");
    }
    CheckBuilds builds(request.check);
    const Builds& student = builds.for_architecture(request.check.card.architecture());
    if (TrialLog log(request.check.problem); !log.record_build(student)) {
      return {.findings = log.seen.findings};
    }
    if (report) {
      report("following the values");
    }
    const Builds reference = builds.reference();
    return Child("the explainer", explainer_limits,
                 [&](Channel& parent) {
                   parent.send(
                       tell_story(request, LoadedFiles(request.check.problem, reference, student)));
                 })
        .receive<Explanation>(2 * explainer_backstop_seconds);
  } catch (const Error& error) {
    return {.error = error.what()};
  }
}

Explanation run_explain(WorkerPool& pool, const ExplainRequest& request) {
  try {
    return pool.run(explain_job, request);
  } catch (const Error& error) {
    return {.error = error.what()};
  }
}

}  // namespace labrun
