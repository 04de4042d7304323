#include "practice/sweep.h"

#include <algorithm>

#include "judge/judge.h"
#include "practice/tunables.h"

namespace labrun {
namespace {

// One is being timed while the next makes its context. More would only take the GPU's memory.
constexpr std::size_t seats_for_tuning = 2;

void note_verdict(Candidate& candidate, const Result& result) {
  if (const Finding* fault = first_error(result.findings)) {
    const bool runs =
        fault->kind != FindingKind::compile_error && fault->kind != FindingKind::bad_launch;
    candidate.fate = runs ? Fate::wrong : Fate::illegal;
    candidate.reason =
        (fault->test_case.empty() ? "" : "With " + fault->test_case + ": ") + fault->message;
    candidate.where = fault->where;
  } else if (!is_correct(result.verdict)) {
    candidate.reason = result.error;
  } else {
    candidate.fate = Fate::right;
    candidate.speed = result.speed;
    candidate.rung = result.highest_rung();
  }
}

void note_outcome(Candidate& candidate, const Exercise& exercise, const CheckRequest& request,
                  const Observation& observation) {
  for (const KernelResources& kernel : observation.kernels) {
    candidate.registers = std::max(candidate.registers, kernel.registers);
    candidate.spill_bytes = std::max(candidate.spill_bytes, kernel.spill_store_bytes);
  }
  candidate.reason = observation.untimed;
  note_verdict(candidate, judge(exercise, request.problem, observation,
                                request.only_case ? Coverage::one_case : Coverage::all_cases));
}

// One at a time, since a far side gives each user one turn at a time. Once it has failed, what the
// simulator said of the rest stands.
void time_on_far_side(Tuning& tuning, const Exercise& exercise, const CheckRequest& request,
                      const GpuAtHand& gpu,
                      const std::function<void(std::size_t, std::size_t)>& progress) {
  const std::string sizes =
      request.only_case ? describe(request.problem, request.only_case->sizes) : "";
  std::string failure;
  std::size_t done = 0;
  for (Candidate& candidate : tuning.candidates) {
    progress(done++, tuning.candidates.size());
    if (candidate.fate == Fate::wrong || candidate.fate == Fate::illegal) {
      continue;
    }
    try {
      if (failure.empty()) {
        const Result result =
            gpu.try_far(exercise, with_values(request.source, tuning.tunables, candidate.values),
                        request.seed, sizes);
        candidate.fate = Fate::not_judged;
        candidate.rung.clear();
        candidate.reason = result.speed || result.notes.empty() ? "" : result.notes.back();
        note_verdict(candidate, result);
      }
    } catch (const Error& cause) {
      failure = cause.what();
    }
    candidate.reason = failure.empty() ? candidate.reason : failure;
  }
}

}  // namespace

Tuning sweep(const Exercise& exercise, const CheckRequest& request, const GpuAtHand& gpu,
             const std::function<void(std::size_t done, std::size_t all)>& progress) {
  Tuning tuning{
      .exercise = exercise.id(), .seed = request.seed, .tunables = tunables_in(request.source)};
  for (const std::vector<std::string>& values : combinations_of(tuning.tunables)) {
    tuning.candidates.push_back(
        {values, std::ranges::equal(values, tuning.tunables, {}, {}, &Tunable::written)});
  }
  if (gpu.card().no_gpu.empty()) {
    tuning.gpu = gpu.card().device.name;
  }
  const bool is_timed_here = !tuning.gpu.empty() && gpu.far_side() == nullptr;

  // Launch gaps are the host's time, which other workers would add to.
  const bool alone = request.problem.times_launch_gaps && is_timed_here;
  const SharedGpus shared({""}, seats_for_tuning);
  const std::size_t all = tuning.candidates.size();
  std::size_t done = 0;
  progress(done, all);
  run_side_by_side(all, alone ? 1 : default_workers(), [&](std::size_t index, WorkerPool& pool) {
    Candidate& candidate = tuning.candidates[index];
    CheckRequest own = request;
    own.source = with_values(request.source, tuning.tunables, candidate.values);
    own.backend = is_timed_here ? Backend::gpu : Backend::sim;
    own.seats = shared.seats();
    note_outcome(candidate, exercise, own, run_check(pool, own));
    return [&] {
      progress(++done, all);
      return true;
    };
  });
  if (!tuning.gpu.empty() && !is_timed_here) {
    time_on_far_side(tuning, exercise, request, gpu, progress);
  }
  std::ranges::stable_sort(tuning.candidates, {}, [](const Candidate& candidate) {
    return std::pair(candidate.fate, candidate.speed ? -candidate.speed->percent() : 0);
  });
  return tuning;
}

}  // namespace labrun
