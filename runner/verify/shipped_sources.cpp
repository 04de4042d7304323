#include "verify/shipped_sources.h"

#include <fmt/core.h>

#include <algorithm>

#include "execute/check_runner.h"
#include "judge/judge.h"
#include "support/error.h"
#include "support/wording.h"
#include "verify/probe.h"

namespace labrun {
namespace {

namespace fs = std::filesystem;

bool is_speed_only(const Rung& rung) {
  return rung.speed && rung.evidence.empty();
}

bool is_guessed(const Rung& rung, const Observation& observation) {
  return rung.speed && rung.speed->on(observation.device.name).provisional;
}

Observation observe(const Conditions& conditions, const Exercise& exercise, const Problem& problem,
                    const fs::path& file, bool on_gpu, bool animates = false) {
  Observation observation = run_check({.source = read_source(file),
                                       .problem = problem,
                                       .seed = conditions.seed,
                                       .backend = on_gpu ? Backend::gpu : Backend::sim,
                                       .card = conditions.card,
                                       .speed_marks = exercise.speed_marks(),
                                       .animates = animates});
  if (observation.not_run) {
    throw NotRun();
  }
  if (!observation.not_judged.empty()) {
    throw Error(observation.not_judged);
  }
  return observation;
}

// The file must not get as far as this rung. Speed may stop it only at a speed-only rung, so that
// the same holds for a class with no GPU.
void require_stopped(Claim& claim, const Exercise& exercise, const Problem& problem,
                     const Observation& observation, std::size_t rung, const std::string& fault) {
  Observation untimed = observation;
  untimed.timing.reset();
  const RungState by_counts = judge(exercise, problem, untimed).rungs[rung].state;
  if (by_counts == RungState::failed) {
    return;
  }
  if (by_counts == RungState::unverified) {
    throw Error(observation.unverified);
  }
  if (!is_speed_only(exercise.rungs[rung])) {
    claim.faults.push_back(fault + (exercise.rungs[rung].speed
                                        ? ", because it meets that rung's limits on evidence."
                                        : "."));
  } else if (observation.backend == Backend::sim || is_guessed(exercise.rungs[rung], observation)) {
    claim.needs_gpu = true;
  } else if (!observation.timing) {
    throw Error(observation.untimed);
  } else if (judge(exercise, problem, observation).rungs[rung].state != RungState::failed) {
    claim.faults.push_back(fmt::format("{} at {}%.", fault, figure(observation.timing->percent())));
  }
}

std::optional<double> mark_of(const Rung& rung, const Observation& observation) {
  return rung.speed ? std::optional(rung.speed->on(observation.device.name).percent) : std::nullopt;
}

void require_reached(Claim& claim, const Result& result, std::size_t rung) {
  for (std::size_t index = 0; index <= rung; ++index) {
    const RungResult& reached = result.rungs[index];
    if (reached.state == RungState::failed) {
      claim.faults.push_back(
          fmt::format("It fails the rung '{}': {}.", reached.name, reached.reason));
      return;
    }
    if (reached.state == RungState::unmeasured &&
        (result.backend == Backend::sim || (reached.mark && reached.mark->provisional))) {
      claim.needs_gpu = true;
    } else if (reached.state != RungState::passed) {
      throw Error(result.notes.empty() ? reached.reason : result.notes.front());
    }
  }
}

const Exercise* next_on_ladder(const Course& course, const Exercise& exercise) {
  const std::vector<LadderStep>& ladder = course.find_lab(exercise.lab)->ladder;
  const auto step = std::ranges::find(ladder, exercise.name, &LadderStep::exercise);
  return ladder.end() - step < 2 ? nullptr
                                 : &course.exercise(exercise.lab + "/" + (step + 1)->exercise);
}

void decide_solution(Claim& claim, const Conditions& conditions, const Exercise& exercise,
                     std::size_t rung, const fs::path& file) {
  const Problem problem = load_problem(exercise);
  const bool is_top = rung + 1 == exercise.rungs.size();
  const Observation observation =
      observe(conditions, exercise, problem, file, conditions.has_gpu, is_top);
  if (const Finding* error = first_error(observation.findings)) {
    claim.faults.push_back("It is not correct. " + in_one_line(*error));
    return;
  }
  claim.speed = observation.timing;
  claim.rung = exercise.rungs[rung].name;
  claim.mark = mark_of(exercise.rungs[rung], observation);
  Exercise code_alone = exercise;
  code_alone.worksheet.reset();
  require_reached(claim, judge(code_alone, problem, observation), rung);

  if (!is_top) {
    const Rung& next = exercise.rungs[rung + 1];
    claim.next_mark = mark_of(next, observation);
    require_stopped(claim, exercise, problem, observation, rung + 1,
                    fmt::format("It also reaches the next rung, '{}'", next.name));
  } else if (const Exercise* next = next_on_ladder(*conditions.course, exercise);
             next != nullptr && next->max_points() > 0) {
    const std::size_t paid = next->first_paid_rung();
    const Problem its_problem = load_problem(*next);
    const Observation there =
        next->grader == exercise.grader
            ? observation
            : observe(conditions, *next, its_problem, file, conditions.has_gpu);
    // Where a ladder changes its types, the file does not compile, and the next mark means nothing.
    if (!has_error(there.findings)) {
      claim.next_mark = mark_of(next->rungs[paid], observation);
    }
    require_stopped(claim, *next, its_problem, there, paid,
                    fmt::format("It also reaches '{}' of {}, the next on the ladder",
                                next->rungs[paid].name, next->id()));
  }
}

}  // namespace

Probe starter_probe(const Conditions& conditions, const Exercise& exercise) {
  const fs::path file = conditions.course->starter_file(exercise);
  const std::size_t paid = exercise.first_paid_rung();
  const bool has_points = paid < exercise.rungs.size();
  const bool on_gpu = conditions.has_gpu && has_points && is_speed_only(exercise.rungs[paid]);
  return {claim_about(*conditions.course, exercise.id(), "starter", file), on_gpu,
          [=, &exercise](Claim& claim) {
            const Problem problem = load_problem(exercise);
            const Observation observation = observe(conditions, exercise, problem, file, on_gpu);
            const Finding* const error = first_error(observation.findings);
            claim.speed = observation.timing;
            if (error != nullptr && error->kind == FindingKind::compile_error) {
              claim.faults.push_back("It does not compile. " + in_one_line(*error));
            } else if (has_points) {
              claim.next_mark = mark_of(exercise.rungs[paid], observation);
              require_stopped(claim, exercise, problem, observation, paid,
                              fmt::format("With no edit at all, it earns the points of '{}'",
                                          exercise.rungs[paid].name));
            }
          }};
}

std::vector<Probe> solution_probes(const Conditions& conditions, const Exercise& exercise) {
  const Course& course = *conditions.course;
  std::vector<Probe> probes;
  // A worksheet's rungs are all reached at once, by the given kernel.
  for (std::size_t rung = exercise.worksheet ? exercise.rungs.size() - 1 : 0;
       rung < exercise.rungs.size(); ++rung) {
    fs::path file = course.solution_file(exercise, exercise.rungs[rung]);
    const bool starts_there = rung < exercise.first_paid_rung() && rung + 1 < exercise.rungs.size();
    if (!fs::exists(file) && (exercise.worksheet || starts_there)) {
      file = course.starter_file(exercise);
    }
    probes.push_back({claim_about(course, exercise.id(), "solution", file), conditions.has_gpu,
                      [=, &exercise](Claim& claim) {
                        if (fs::exists(file)) {
                          decide_solution(claim, conditions, exercise, rung, file);
                        } else {
                          claim.faults.push_back(fmt::format(
                              "It is missing, so nothing shows that '{}' can be reached.",
                              exercise.rungs[rung].name));
                        }
                      }});
  }
  return probes;
}

}  // namespace labrun
