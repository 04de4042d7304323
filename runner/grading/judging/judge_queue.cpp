#include "grading/judging/judge_queue.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "grading/intake/sorter.h"
#include "grading/judging/kernel_code.h"
#include "judge/judge.h"

namespace labrun::grading {
namespace {

constexpr unsigned seats_on_a_gpu = 4;
constexpr int quiet_passes = 2;
// So many failures in a row mean a broken machine, which more tries would only wait on.
constexpr int most_failed_retries = 20;
// Other files compile and free their memory while one is timed. A quiet measurement has neither.
constexpr double noise_fraction = 0.03;

bool misses_a_guess(const Result& result) {
  return result.speed && std::ranges::any_of(result.rungs, [&](const RungResult& rung) {
           return rung.state == RungState::unmeasured && rung.mark && rung.mark->provisional;
         });
}

}  // namespace

std::vector<Job> jobs_of(const std::vector<Student>& students) {
  std::vector<Job> jobs;
  std::set<Job> seen;
  // Student by student, so that the cores and the GPU always have a mix of exercises.
  for (const Student& student : students) {
    for (const auto& [exercise, submission] : student.contents.exercises) {
      if (submission.doubt.empty() && seen.insert({exercise, submission.source}).second) {
        jobs.push_back({exercise, submission.source});
      }
    }
    for (const auto& [exercise, rival] : student.contents.rivals) {
      if (seen.insert({exercise, rival.source}).second) {
        jobs.push_back({exercise, rival.source});
      }
    }
  }
  return jobs;
}

bool is_near_a_mark(const Result& result) {
  return result.speed && std::ranges::any_of(result.rungs, [&](const RungResult& rung) {
           return rung.mark && std::ranges::all_of(rung.evidence, &Evidence::holds) &&
                  std::abs(result.speed->percent() - rung.mark->percent) <=
                      rung.mark->percent * (noise_fraction + result.speed->spread);
         });
}

std::vector<Job> JudgeQueue::unsettled(const std::vector<Job>& jobs) const {
  std::vector<Job> open = jobs;
  std::erase_if(open, [this](const Job& job) {
    const std::optional<Record> record = records.load(keys.key(job.exercise, job.source));
    return record && record->standing == Standing::settled;
  });
  return open;
}

void JudgeQueue::judge(const std::vector<Job>& jobs, const Gpus& gpus) const {
  std::vector<Job> first = jobs;
  std::erase_if(first, [this](const Job& job) {
    const std::optional<Record> record = records.load(keys.key(job.exercise, job.source));
    return (record && record->standing != Standing::not_judged) ||
           (keys.conditions().backend == Backend::gpu &&
            keys.standard(job.exercise).problem.times_launch_gaps);
  });
  run({.stage = "Judging"}, first, gpus);
  std::vector<Job> open = jobs;
  for (int pass = 0; pass < quiet_passes; ++pass) {
    open = unsettled(open);
    run({.stage = pass == 0 ? "Timing with nothing else running" : "Trying again", .quiet = true},
        open, gpus);
  }
}

void JudgeQueue::run(const Pass& pass, const std::vector<Job>& jobs, const Gpus& gpus) const {
  if (jobs.empty()) {
    return;
  }
  const SharedGpus shared(gpus.visible, seats_on_each(gpus, pass.quiet ? 1 : seats_on_a_gpu));
  const auto gpu_count = static_cast<unsigned>(gpus.visible.size());
  // A worker that waits for a GPU uses no core.
  const unsigned at_once = pass.quiet ? std::max(gpu_count, 1U)
                                      : workers + gpu_count * std::min(workers - 1, seats_on_a_gpu);
  std::size_t done = 0;
  int failures_in_a_row = 0;
  progress(pass.stage, done, jobs.size());
  run_side_by_side(jobs.size(), at_once, [&](std::size_t index, WorkerPool& pool) {
    return [&, index, record = examine(jobs[index], pool, shared.seats(), pass.quiet)] {
      failures_in_a_row = record.standing == Standing::not_judged ? failures_in_a_row + 1 : 0;
      keep(jobs[index], record);
      progress(pass.stage, ++done, jobs.size());
      return !pass.quiet || failures_in_a_row < most_failed_retries;
    };
  });
}

Record JudgeQueue::examine(const Job& job, WorkerPool& pool, const GpuSeats& seats,
                           bool quiet) const {
  const Standard& standard = keys.standard(job.exercise);
  const Conditions& conditions = keys.conditions();
  CheckRequest request{.problem = standard.problem,
                       .seed = conditions.seed,
                       .backend = conditions.backend,
                       .speed_marks = standard.exercise.speed_marks(),
                       .seats = seats};
  Observation observation{.backend = conditions.backend, .seed = conditions.seed};
  bool is_own_work = false;
  try {
    request.source = read_source(kept_code(sources, job.source, standard.exercise));
    is_own_work = adds_enough(request.source, read_source(course.starter_file(standard.exercise)));
    observation = run_check(pool, request);
  } catch (const Error& failure) {
    observation.not_judged = failure.what();
  }
  if (conditions.backend == Backend::gpu && observation.timing &&
      observation.device.name != conditions.gpu) {
    observation.not_judged = fmt::format("It ran on {}, and the class is graded on {}.",
                                         observation.device.name, conditions.gpu);
  }
  if (conditions.backend == Backend::gpu) {
    observation.device.name = conditions.gpu;  // A file that the simulator fails never meets it.
  }

  Record record = record_of(labrun::judge(standard.exercise, standard.problem, observation));
  if (is_own_work) {
    record.kernel_code =
        kernel_code_of({.ptx = observation.optimised_ptx, .kernels = observation.kernels});
  }
  if (record.result.speed) {
    record.speeds = {record.result.speed->percent()};
  }
  if (observation.untimed_by_machine && record.result.pending_points > 0) {
    record.standing = Standing::not_judged;
    record.trouble = observation.untimed;
  } else if (misses_a_guess(record.result)) {
    record.standing = Standing::not_judged;
    record.trouble = fmt::format(
        "It is slower than a pass mark that is only a guess for the {0}. Run `labrun calibrate` on "
        "that GPU, or give the rung a pass mark for that GPU in the course, and grade again.",
        conditions.gpu);
  } else if (!quiet && is_near_a_mark(record.result)) {
    record.standing = Standing::near_mark;
  }
  return record;
}

void JudgeQueue::keep(const Job& job, Record record) const {
  const std::string key = keys.key(job.exercise, job.source);
  const std::optional<Record> earlier = records.load(key);
  // A failure never replaces a verdict, and a requeued task never changes one.
  if (earlier &&
      (earlier->standing == Standing::settled ||
       (earlier->standing == Standing::near_mark && record.standing == Standing::not_judged))) {
    return;
  }
  if (earlier) {
    record.speeds.insert(record.speeds.begin(), earlier->speeds.begin(), earlier->speeds.end());
  }
  records.save(key, record);
}

}  // namespace labrun::grading
