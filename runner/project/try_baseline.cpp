#include "project/try_baseline.h"

#include <fmt/core.h>

#include "compile/source_text.h"
#include "course/members.h"
#include "course/project_files.h"
#include "execute/check_builds.h"
#include "execute/check_runner.h"
#include "project/branch_search.h"
#include "project/tolerance.h"
#include "support/error.h"
#include "support/files.h"
#include "support/lines.h"
#include "support/temporary_folder.h"

namespace labrun {
namespace {

constexpr double most_seconds = 600;

// A reference whose every answer is zero. It keeps the baseline's `prepare`, if that has one.
std::string blank_reference(const GraderDraft& draft, const Source& baseline) {
  const Problem& problem = draft.problem;
  std::vector<Case> cases = problem.cases;
  cases.push_back(problem.round);
  std::string body;
  for (const Case& one : cases) {
    std::string condition = "true";
    for (const Extent& extent : draft.extents) {
      condition += fmt::format(" && {} == {}", in_cpp(extent.name), one.sizes.at(extent.name));
    }
    for (const Argument& output : problem.arguments) {
      if (is_result(output)) {
        body += fmt::format("if ({}) cudaMemset({}, 0, {});\n", condition, in_cpp(output.name),
                            output.element_count(one.sizes) * size_of(output.type));
      }
    }
  }
  return fmt::format("#define solve baseline_solve\n{}\n#undef solve\n{} {{\n{}}}\n",
                     with_plain_lines(baseline.text), signature_of(problem), body);
}

class BaselineTrial {
 public:
  BaselineTrial(GraderDraft draft, const Origins& origins, std::uint64_t seed, fs::path bench)
      : bench_(std::move(bench)), draft_(std::move(draft)), origins_(origins), seed_(seed) {
    draft_.problem.reference = staged(project_baseline, origins.baseline);
    if (origins.against) {
      draft_.problem.against = staged(project_reference, *origins.against);
    }
  }

  TriedProblem run(const StepReport& report) && {
    report("trying it on the simulator");
    TriedProblem tried{draft_.problem, try_on_random_cases()};
    if (!tried.faults.empty()) {
      return tried;
    }
    simulate(origins_.reference(), [&](const LoadedFiles& files) {
      if (!derive_tolerances(draft_, files)) {
        throw Error(
            "with {}, {} gives nothing but zeros, so a kernel that computes nothing would pass. "
            "Its inputs are random numbers, by default from -1 to 1. If it needs other inputs, add "
            "--range NAME=LOW,HIGH.",
            describe(draft_.problem, draft_.problem.round.sizes),
            origins_.reference().path.string());
      }
      return Words();
    });
    if (tried.faults = try_on_saved_cases(); !tried.faults.empty()) {
      tried.fails_saved_case = true;
      return tried;
    }
    report("looking for inputs that reach every branch");
    tried.unreached = reach(origins_.reference());
    if (origins_.against) {
      std::ranges::move(reach(origins_.baseline), std::back_inserter(tried.unreached));
      report("comparing it with " + origins_.against->path.string());
      // So that the larger cases too are held to the reference, as far as that can follow.
      draft_.problem.simulator_only = true;
      draft_.problem.simulator_only = !errors_of(origins_.baseline, draft_.problem).empty();
    }
    tried.problem = draft_.problem;
    return tried;
  }

 private:
  fs::path staged(std::string_view name, const Source& source) const {
    write_file(bench_ / name, source.text);
    for (const Header& header : source.headers) {
      write_file(bench_ / header.name, header.text);
    }
    return bench_ / name;
  }

  // Host code needs buffers that it can reach, and is too slow for the larger cases.
  Problem as_seen_by(const Source& source, Problem problem) const {
    if (&source != &origins_.baseline) {
      problem.timed.reset();
      problem.simulator_only = true;
      return in_managed_memory(problem);
    }
    return problem;
  }

  std::vector<Finding> errors_of(const Source& source, const Problem& problem) const {
    Observation seen = run_check({source, as_seen_by(source, problem), seed_});
    if (!seen.not_judged.empty()) {
      throw Error("the simulator cannot try {}. {}", source.path.string(), seen.not_judged);
    }
    std::erase_if(seen.findings, [](const Finding& finding) { return !is_error(finding.kind); });
    return seen.findings;
  }

  // The errors that need no right answer to be seen: races, overruns, outputs left unwritten.
  std::vector<Finding> try_on_random_cases() const {
    Problem problem = draft_.problem;
    problem.reference = staged("blank.cu", {.text = blank_reference(draft_, origins_.baseline)});
    problem.against.clear();
    problem.named_cases.clear();
    std::string input = "NAME";
    for (Argument& argument : problem.arguments) {
      for (Argument& part : parts_of(argument)) {
        part.tolerance.absolute = Formula("1e308");  // Any finite value passes.
      }
      if (input == "NAME" && argument.is_buffer() && starts_with_values(argument)) {
        input = argument.name;
      }
    }
    std::vector<Finding> errors = errors_of(origins_.reference(), problem);
    if (!errors.empty() && errors.front().kind == FindingKind::wrong_value) {
      throw Error(
          "with {}, {} gives a NaN or an infinity, but the right outputs must be ordinary numbers. "
          "Its inputs are random numbers, by default from -1 to 1. A logarithm or a square root "
          "needs other inputs: add a range such as --range {}=0.5,2. If that size is too small for "
          "it, add --at-least SIZE=NUMBER.",
          errors.front().test_case, origins_.reference().path.string(), input);
    }
    return errors;
  }

  std::vector<Finding> try_on_saved_cases() const {
    if (draft_.problem.named_cases.empty()) {
      return {};
    }
    Problem problem = draft_.problem;
    problem.round = problem.cases.front();
    problem.cases.clear();
    problem.timed.reset();
    return errors_of(origins_.reference(), problem);
  }

  Words reach(const Source& source) {
    return simulate(source, [&](const LoadedFiles& files) {
      return reach_branches(draft_, source, as_seen_by(source, draft_.problem), files);
    });
  }

  // Runs the job in a child, with the source as the student, and keeps what it does to the problem.
  Words simulate(const Source& source, const std::function<Words(const LoadedFiles&)>& job) {
    if (builds_for_ != &source) {
      const CheckRequest request{source, draft_.problem};
      CheckBuilds builds(request);
      reference_builds_ = builds.reference();
      own_builds_ = builds.for_course_card();
      builds_for_ = &source;
    }
    if (!own_builds_.interpreted.ok()) {
      return {};
    }
    Child child("the simulator", {}, [&](Channel& parent) {
      parent.send(joined(job(LoadedFiles(draft_.problem, reference_builds_, own_builds_)), "\n"));
      parent.send(draft_.problem);
    });
    const auto text = child.receive<std::string>(most_seconds);
    draft_.problem = child.receive<Problem>(most_seconds);
    const std::vector<std::string_view> lines = lines_of(text);
    return {lines.begin(), lines.end()};
  }

  fs::path bench_;
  GraderDraft draft_;
  const Origins& origins_;
  std::uint64_t seed_;
  const Source* builds_for_ = nullptr;
  Builds reference_builds_;
  Builds own_builds_;
};

}  // namespace

TriedProblem try_baseline(GraderDraft draft, const Origins& origins, std::uint64_t seed,
                          const StepReport& report) {
  const TemporaryFolder bench;
  try {
    return BaselineTrial(std::move(draft), origins, seed, bench.folder()).run(report);
  } catch (const Error& failure) {
    // The user knows the files by their own names, and not by those of the copies.
    const std::string message =
        replaced(failure.what(), (bench.folder() / project_baseline).string(),
                 origins.baseline.path.string());
    throw Error(replaced(message, (bench.folder() / project_reference).string(),
                         origins.reference().path.string()));
  }
}

}  // namespace labrun
