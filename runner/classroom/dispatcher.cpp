#include "classroom/dispatcher.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/lists.h"

namespace labrun::classroom {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr int most_failures = 5;  // Past it, the file may be what kills the workers.
constexpr double first_pause_seconds = 0.1;
constexpr double longest_pause_seconds = 30;
constexpr double no_worker_seconds = 15;
constexpr double first_greeting_seconds = 10;

std::string gpu_in_words(const std::string& gpu) {
  return gpu.empty() ? "no GPU" : "the " + gpu;
}

}  // namespace

Dispatcher::Dispatcher(JobRecords& records, std::function<void(const std::string&)> log)
    : records_(&records), log_(std::move(log)) {}

Dispatcher::~Dispatcher() {
  stop();
}

double Dispatcher::now() const {
  return Seconds(std::chrono::steady_clock::now() - start_).count();
}

void Dispatcher::add_worker(std::shared_ptr<remote::FarSide> side, remote::Request greeting) {
  const std::scoped_lock lock(turn_);
  Worker& worker = workers_.emplace_back();
  worker.status.name = side->name();
  worker.side = std::move(side);
  worker.greeting = std::move(greeting);
  worker.thread = std::jthread([this, &worker] { work(worker); });
}

void Dispatcher::work(Worker& worker) {
  for (double pause = first_pause_seconds;; pause = std::min(2 * pause, longest_pause_seconds)) {
    try {
      const std::string gpu = greet(worker);
      while (const JobHandle job = take(gpu)) {
        run(worker, job, gpu);
        pause = first_pause_seconds;
      }
    } catch (const std::exception& failure) {
      set_trouble(worker, failure.what());
    }
    std::unique_lock lock(turn_);
    if (has_work_.wait_for(lock, Seconds(pause), [this] { return stopping_; })) {
      return;
    }
  }
}

// The first GPU to answer sets the model, since speeds from two models do not compare.
std::string Dispatcher::greet(Worker& worker) {
  const remote::Answer answer = worker.side->ask(worker.greeting, {});
  if (!answer.refusal.empty() || !answer.card) {
    throw Error("it refused. " + answer.refusal);
  }
  if (!answer.confined) {
    throw Error("it cannot confine the compiler, since its kernel offers no Landlock");
  }
  const std::string gpu = gpu_of(*answer.card);
  bool is_first = false;
  {
    const std::scoped_lock lock(turn_);
    is_first = !card_ || (gpu_of(*card_).empty() && !gpu.empty());
    if (is_first) {
      card_ = answer.card;
    }
    if (gpu != gpu_of(*card_)) {
      throw Error("it has {}, and this class is timed on {}", gpu_in_words(gpu),
                  gpu_in_words(gpu_of(*card_)));
    }
  }
  set_trouble(worker, "");
  if (is_first) {
    records_->begin_with(gpu);
  }
  return gpu;
}

void Dispatcher::set_trouble(Worker& worker, const std::string& trouble) {
  std::unique_lock lock(turn_);
  const std::string before = std::exchange(worker.status.trouble, trouble);
  has_news_.notify_all();
  has_work_.notify_all();
  lock.unlock();
  if (trouble != before && before + trouble != WorkerStatus().trouble) {
    log_(fmt::format("The worker '{}' {}", worker.status.name,
                     trouble.empty() ? "is back." : "is out: " + trouble));
  }
}

// Null when it is time to stop, or a GPU has come and this worker has none.
JobHandle Dispatcher::take(const std::string& gpu) {
  std::unique_lock lock(turn_);
  JobHandle job;
  has_work_.wait(lock, [&] {
    return stopping_ || gpu != gpu_of(card_.value()) || (job = queue_.start_next(now()));
  });
  return job;
}

void Dispatcher::run(Worker& worker, const JobHandle& job, const std::string& gpu) {
  std::optional<remote::Answer> answer;
  try {
    answer = records_->recall(*job, gpu);
    if (!answer) {
      answer = worker.side->ask(job->request, [&](const std::string& step) {
        const std::scoped_lock lock(turn_);
        job->step = step;
      });
    }
    // The host has admitted the request, so a refusal is the worker's fault.
    if (!answer->refusal.empty() && job->request.ask != remote::Ask::roofs) {
      throw Error("it refused. " + answer->refusal);
    }
  } catch (...) {
    end(job, std::nullopt);
    throw;
  }
  if (!answer->is_settled && job->failures == 0) {
    return end(job, std::nullopt);
  }
  records_->conclude(*job, gpu, *answer);
  end(job, std::move(answer));
  const std::scoped_lock lock(turn_);
  ++worker.status.jobs_done;
}

// With no answer, the job is tried again.
void Dispatcher::end(const JobHandle& job, std::optional<remote::Answer> answer) {
  const std::scoped_lock lock(turn_);
  if (!answer && ++job->failures < most_failures) {
    queue_.put_back(job);
  } else {
    queue_.finish(job, now());
    job->answer = std::move(answer).value_or(remote::Answer{
        .refusal = "Its workers stopped each time that they tried it. Check again later."});
  }
  has_work_.notify_all();
  has_news_.notify_all();
}

void Dispatcher::add(const JobHandle& job) {
  std::unique_lock lock(turn_);
  const std::optional<std::string> gpu = card_ ? std::optional(gpu_of(*card_)) : std::nullopt;
  lock.unlock();
  const std::optional<remote::Answer> known =
      gpu && !job->is_spare ? records_->recall(*job, *gpu) : std::nullopt;
  if (known) {
    records_->conclude(*job, *gpu, *known);
  }
  lock.lock();
  job->answer = known;
  if (const JobHandle replaced = known ? queue_.remove_rival(*job) : queue_.add(job, now())) {
    replaced->answer = {.refusal = "A newer save of the same file took its place in the queue."};
    has_news_.notify_all();
  }
  has_work_.notify_all();
}

bool Dispatcher::has_worker() const {
  return std::ranges::any_of(workers_,
                             [](const Worker& worker) { return worker.status.trouble.empty(); });
}

remote::Answer Dispatcher::await(const JobHandle& job, const StepReport& report) {
  std::unique_lock lock(turn_);
  const auto withdraw = [&] {
    if (job->version == 0) {
      queue_.remove(job);
    }
  };
  for (double last_hope = now(); !job->answer;) {
    last_hope = job->started || has_worker() ? now() : last_hope;
    if (stopping_ || now() - last_hope > no_worker_seconds) {
      withdraw();
      return {.refusal = stopping_ ? "It is being stopped. Check again later."
                                   : "It has no worker connected just now. Check again later."};
    }
    const std::string step = job->started ? (job->step.empty() ? "starting" : job->step)
                             : has_worker()
                                 ? fmt::format("place {} in the queue", queue_.place_of(*job))
                                 : "waiting for a worker to connect";
    lock.unlock();
    try {
      if (report) {
        report(step);
      }
    } catch (...) {
      lock.lock();
      withdraw();
      throw;
    }
    lock.lock();
    has_news_.wait_for(lock, Seconds(remote::heartbeat_seconds / 2),
                       [&] { return job->answer || stopping_; });
  }
  return *job->answer;
}

std::optional<Tour> Dispatcher::card() {
  std::unique_lock lock(turn_);
  has_news_.wait_for(lock, Seconds(first_greeting_seconds - now()), [this] {
    return card_ || stopping_ || std::ranges::none_of(workers_, [](const Worker& worker) {
             return worker.status.trouble == WorkerStatus().trouble;
           });
  });
  return card_;
}

QueueStatus Dispatcher::status() {
  const std::scoped_lock lock(turn_);
  QueueStatus status{mapped(workers_, &Worker::status)};
  for (const std::vector<JobHandle>& jobs : {queue_.running(), queue_.waiting()}) {
    for (const JobHandle& job : jobs) {
      status.entries.push_back({job->student, job->request.exercise, job->started.has_value(),
                                now() - job->started.value_or(job->arrived)});
    }
  }
  return status;
}

void Dispatcher::stop() {
  const std::scoped_lock lock(turn_);
  stopping_ = true;
  has_work_.notify_all();
  has_news_.notify_all();
}

}  // namespace labrun::classroom
