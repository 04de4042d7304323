#include "practice/sweep.h"

#include <algorithm>
#include <chrono>
#include <list>
#include <thread>

#include "execute/card_survey.h"
#include "execute/child.h"
#include "judge/judge.h"
#include "practice/tunables.h"

namespace labrun {
namespace {

// One is being timed while the next makes its context. More would only take the GPU's memory.
constexpr std::ptrdiff_t most_on_gpu = 2;
constexpr double answer_seconds = 60;

// A worker's answer. An empty one asks for a turn on the GPU.
using Answer = std::optional<Candidate>;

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
    for (const RungResult& rung : result.rungs) {
      candidate.rung = rung.state == RungState::failed ? candidate.rung : rung.name;
    }
  }
}

Candidate tried(Candidate candidate, const Exercise& exercise, Examination examination,
                Backend backend, const DeviceProperties& card, Channel& parent) {
  examination.compiled = [&](const Compilation& optimised) {
    for (const KernelResources& kernel : optimised.kernels) {
      candidate.registers = std::max(candidate.registers, kernel.registers);
      candidate.spill_bytes = std::max(candidate.spill_bytes, kernel.spill_store_bytes);
    }
  };
  if (backend == Backend::gpu) {
    examination.await_gpu = [&] {
      parent.send(Answer());
      parent.receive<ContextReady>();
    };
  }
  const Observation observation = Examiner(backend).examine(examination, card);
  candidate.reason = observation.untimed;
  note_verdict(candidate, judge(exercise, examination.problem, observation,
                                examination.only_case ? Coverage::one_case : Coverage::all_cases));
  return candidate;
}

struct Worker {
  enum class Stage { on_host, waiting, on_gpu, finished };

  Worker(Candidate& its_candidate, const std::function<void(Channel&)>& job)
      : candidate(&its_candidate), child("a process of labrun tune", Limits(), job) {}

  void listen() {
    try {
      const auto answer = child.receive<Answer>(answer_seconds);
      stage = answer ? Stage::finished : Stage::waiting;
      *candidate = answer.value_or(*candidate);
    } catch (const Error& failure) {
      stage = Stage::finished;
      candidate->reason = failure.what();
    }
  }

  Candidate* candidate;
  Child child;
  Stage stage = Stage::on_host;
};

// Returns how many have finished. A worker needs no deadline: all that it waits for has one.
std::size_t attend_to(std::list<Worker>& workers) {
  using enum Worker::Stage;
  for (Worker& worker : workers) {
    if (worker.child.has_message()) {
      worker.listen();
    }
    if (worker.stage == waiting &&
        std::ranges::count(workers, on_gpu, &Worker::stage) < most_on_gpu) {
      worker.child.send(ContextReady(), answer_seconds);
      worker.stage = on_gpu;
    }
  }
  return workers.remove_if([](const Worker& worker) { return worker.stage == finished; });
}

}  // namespace

Tuning sweep(const Exercise& exercise, const Examination& examination,
             std::optional<Backend> backend, const DeviceProperties& card,
             const std::function<void(std::size_t done, std::size_t all)>& progress) {
  Tuning tuning{.exercise = exercise.id(),
                .seed = examination.seed,
                .tunables = tunables_in(examination.source)};
  for (const std::vector<std::string>& values : combinations_of(tuning.tunables)) {
    tuning.candidates.push_back(
        {values, std::ranges::equal(values, tuning.tunables, {}, {}, &Tunable::written)});
  }
  if (const Tour tour = tour_card(backend); tour.no_gpu.empty()) {
    tuning.gpu = tour.device.name;
  }

  // Launch gaps are the host's time, which other workers would add to.
  const bool alone = examination.problem.times_launch_gaps && !tuning.gpu.empty();
  const std::size_t cores = alone ? 1 : std::max(std::thread::hardware_concurrency(), 1U);
  std::list<Worker> workers;
  for (std::size_t done = 0, all = tuning.candidates.size(); done < all;) {
    while (workers.size() < cores && done + workers.size() < all) {
      progress(done, all);
      Candidate& candidate = tuning.candidates[done + workers.size()];
      workers.emplace_back(candidate, [&](Channel& parent) {
        Examination own = examination;
        own.source = with_values(own.source, tuning.tunables, candidate.values);
        parent.send(Answer(tried(candidate, exercise, own,
                                 tuning.gpu.empty() ? Backend::sim : Backend::gpu, card, parent)));
      });
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    done += attend_to(workers);
  }
  std::ranges::stable_sort(tuning.candidates, {}, [](const Candidate& candidate) {
    return std::pair(candidate.fate, candidate.speed ? -candidate.speed->percent() : 0);
  });
  return tuning;
}

}  // namespace labrun
