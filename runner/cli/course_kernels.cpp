#include "cli/course_kernels.h"

#include "cli/progress.h"
#include "execute/check_runner.h"
#include "support/error.h"
#include "workspace/rooflines.h"

namespace labrun {
namespace {

namespace fs = std::filesystem;

std::string why_untimed(const Observation& observation) {
  const Finding* error = first_error(observation.findings);
  return error != nullptr ? error->message : observation.not_judged + observation.untimed;
}

TimedKernel time_file(const fs::path& file, const Exercise& exercise, const Problem& problem,
                      const Case& test_case, const GpuAtHand* gpu) {
  const Progress progress(exercise.id(), "timing " + describe(problem, test_case.sizes));
  if (gpu != nullptr && gpu->far_side() != nullptr) {
    const Result result =
        gpu->try_far(exercise, read_source(file), std::nullopt, describe(problem, test_case.sizes));
    if (!result.speed) {
      throw Error("{} could not time {}. {}", gpu->far_side()->name(), file.string(),
                  result.notes.empty() ? result.error : result.notes.back());
    }
    return timed_kernel(exercise, problem, test_case.sizes, *result.speed);
  }
  // One case alone spares the simulator the small ones, which `verify` has seen to.
  const Observation observation = run_check({.source = read_source(file),
                                             .problem = problem,
                                             .only_case = test_case,
                                             .backend = Backend::gpu});
  if (!observation.timing) {
    throw Error("cannot time {}. {}", file.string(), why_untimed(observation));
  }
  return timed_kernel(exercise, problem, test_case.sizes, *observation.timing);
}

}  // namespace

std::vector<const Exercise*> exercises_named(const Course& course,
                                             const std::vector<std::string>& words) {
  const Lookup lookup(course, fs::current_path());
  std::vector<const Exercise*> exercises;
  for (const std::string& word : words) {
    for (const std::string& file : lookup.expand(word)) {
      exercises.push_back(lookup.find(file, std::nullopt).exercise);
    }
  }
  return exercises;
}

std::vector<TimedKernel> time_course_kernels(const Course& course, const Exercise& exercise,
                                             const GpuAtHand* gpu) {
  const Problem problem = load_problem(exercise);
  std::vector<TimedKernel> kernels;
  if (!is_on_roofline(problem)) {
    return kernels;
  }
  if (exercise.worksheet) {
    for (const Sizes& sizes : exercise.worksheet->cases) {
      kernels.push_back(
          time_file(course.labs_folder() / exercise.file(), exercise, problem, {sizes}, gpu));
      kernels.back().author = Authorship::given;
    }
    return kernels;
  }
  for (const Rung& rung : exercise.rungs) {
    if (fs::exists(course.solution_file(exercise, rung))) {
      kernels.push_back(time_solution(course, exercise, problem, rung, gpu));
    }
  }
  return kernels;
}

TimedKernel time_solution(const Course& course, const Exercise& exercise, const Problem& problem,
                          const Rung& rung, const GpuAtHand* gpu) {
  TimedKernel kernel = time_file(course.solution_file(exercise, rung), exercise, problem,
                                 problem.timed.value(), gpu);
  kernel.author = Authorship::solution;
  kernel.rung = exercise.name_below_top(rung);
  return kernel;
}

}  // namespace labrun
