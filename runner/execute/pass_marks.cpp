#include "execute/pass_marks.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "execute/check_runner.h"
#include "execute/messages.h"
#include "support/error.h"
#include "support/files.h"
#include "support/user_cache.h"

namespace labrun {
namespace {

// An honest answer with another shape of block is often a tenth slower than the solution.
constexpr double share_of_solution = 0.85;
// The least that a mark should be clear of a speed on either side of it.
constexpr double clearance = 1.04;

// Rounds down to three digits.
double rounded(double percent) {
  const double scale = std::pow(10, 2 - std::floor(std::log10(percent)));
  return std::floor(percent * scale + 1e-9) / scale;
}

// The median of three checks, each in a process and with inputs of its own. A file that is not
// correct has none, and `why` says so.
std::optional<double> speed_of(const fs::path& file, const Problem& problem, std::string& why) {
  WorkerPool pool(1);
  std::array<double, 3> speeds{};
  for (std::size_t run = 0; run < speeds.size(); ++run) {
    const Observation seen = run_check(pool, {.source = read_source(file),
                                              .problem = problem,
                                              .seed = run + 1,
                                              .backend = Backend::gpu});
    if (seen.backend != Backend::gpu && (seen.not_run || seen.not_judged.empty())) {
      throw CardLacksFeature(seen.not_run ? "It needs " + problem.architecture.in_words()
                                          : seen.no_gpu);
    }
    if (!seen.not_judged.empty() || seen.untimed_by_machine) {
      throw Error("{}: {}{}", file.string(), seen.not_judged, seen.untimed);
    }
    const Finding* fault = first_error(seen.findings);
    if (fault != nullptr || !seen.timing) {
      why = fault != nullptr ? fault->message : seen.untimed;
      return std::nullopt;
    }
    speeds.at(run) = seen.timing->percent();
  }
  std::ranges::sort(speeds);
  return speeds[1];
}

std::string cache_key(const Course& course, const Exercise& exercise, const std::string& gpu,
                      bool trusts_starter) {
  std::string key = fmt::format("pass marks 1\n{}\n{}\n{}\n{}\n", gpu, compiler_fingerprint(),
                                trusts_starter, read_file(exercise.grader));
  for (const Rung& rung : exercise.rungs) {
    const fs::path file = course.solution_file(exercise, rung);
    key += fmt::format("{} {} {}\n{}\n", rung.name, rung.speed.value_or(SpeedMarks()).cautious,
                       rung.evidence.size(), fs::exists(file) ? read_file(file) : "");
  }
  return key;
}

}  // namespace

SolutionSpeeds measure_solutions(const Course& course, const Exercise& exercise,
                                 const std::function<void(const std::string&)>& progress) {
  const Problem problem = load_problem(exercise);
  std::string why;
  progress(exercise.file().string());
  SolutionSpeeds speeds{speed_of(course.starter_file(exercise), problem, why)};
  for (const Rung& rung : exercise.rungs) {
    std::optional<double>& speed = speeds.rungs.emplace_back();
    if (const fs::path file = course.solution_file(exercise, rung); fs::exists(file)) {
      progress(file.lexically_relative(course.root).string());
      speed = speed_of(file, problem, why);
      if (!speed && rung.speed) {
        throw Error("{}: {}", file.string(), why);
      }
    }
  }
  return speeds;
}

std::vector<ProposedMark> propose_marks(const Exercise& exercise, const SolutionSpeeds& speeds) {
  std::vector<ProposedMark> marks;
  std::optional<double> scale;  // From the default marks to this card's, on the rung above.
  for (std::size_t index = exercise.rungs.size(); index-- > 0;) {
    const Rung& rung = exercise.rungs[index];
    ProposedMark proposal{rung.name, speeds.rungs[index], speeds.starter};
    if (!rung.speed || !(proposal.solution || scale)) {
      continue;
    }
    for (std::size_t lower = 0; lower < index; ++lower) {
      proposal.below = speeds.rungs[lower] ? speeds.rungs[lower] : proposal.below;
    }
    proposal.mark = proposal.solution ? *proposal.solution * share_of_solution
                                      : rung.speed->cautious * scale.value_or(1);
    // Where evidence does not tell two rungs apart, the mark has to.
    if (const double below = proposal.below.value_or(0);
        rung.evidence.empty() && proposal.mark < below * clearance) {
      const double between = std::sqrt(below * proposal.solution.value_or(0));
      proposal.separates = between >= below * clearance;
      proposal.mark = proposal.separates ? between : proposal.mark;
    }
    // A rung's solution has to pass all the rungs under it.
    proposal.mark =
        rounded(marks.empty() ? proposal.mark : std::min(proposal.mark, marks.front().mark));
    scale = proposal.mark / rung.speed->cautious;
    marks.insert(marks.begin(), proposal);
  }
  return marks;
}

bool has_guessed_marks(const Exercise& exercise, const std::string& gpu) {
  return std::ranges::any_of(exercise.rungs, [&](const Rung& rung) {
    return rung.speed && rung.speed->on(gpu).provisional;
  });
}

Exercise with_measured_marks(const Course& course, Exercise exercise, const std::string& gpu,
                             bool trusts_starter,
                             const std::function<void(const std::string&)>& progress) {
  const auto has_solution = [&](const Rung& rung) {
    return fs::exists(course.solution_file(exercise, rung));
  };
  if (!has_guessed_marks(exercise, gpu) || std::ranges::none_of(exercise.rungs, has_solution)) {
    return exercise;
  }
  const std::string key = cache_key(course, exercise, gpu, trusts_starter);
  std::map<std::string, double> marks;
  try {
    if (const std::optional<std::string> cached = load_cached(key)) {
      marks = decode<Sizes>(*cached);
    } else {
      SolutionSpeeds speeds = measure_solutions(course, exercise, progress);
      speeds.starter = trusts_starter ? speeds.starter : std::nullopt;
      for (const ProposedMark& proposal : propose_marks(exercise, speeds)) {
        marks[proposal.rung] = proposal.mark;
      }
      store_cached(key, encode(marks));
    }
  } catch (const Error&) {
    return exercise;
  }
  for (Rung& rung : exercise.rungs) {
    if (rung.speed && rung.speed->on(gpu).provisional && marks.contains(rung.name)) {
      rung.speed->by_model[gpu] = marks[rung.name];
    }
  }
  return exercise;
}

}  // namespace labrun
