#include "support/worker_pool.h"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <thread>

#include "support/phase_log.h"

namespace labrun {
namespace {

constexpr std::string_view worker_flag = "--pool-worker";
// A job needs no deadline of its own, since everything that it waits for has one.
constexpr double patience_seconds = 24 * 60 * 60;

// Each message from a worker ends with one of these.
constexpr char step_mark = 's';
constexpr char answer_mark = 'a';

auto& registered_jobs() {
  static std::map<std::string_view, std::function<std::string(std::string_view, const StepReport&)>>
      jobs;
  return jobs;
}

void do_jobs(Channel& owner) {
  const StepReport report = [&owner](const std::string& step) { owner.send(step + step_mark); };
  while (true) {
    const auto job = owner.receive<std::string>();
    const auto request = owner.receive<std::string>();
    try {
      owner.send(registered_jobs().at(job)(request, report) + answer_mark);
    } catch (const std::exception& failure) {
      owner.send_error(failure);
    }
  }
}

}  // namespace

void work_if_a_worker(int count, char** words) {
  if (count > 1 && words[1] == worker_flag) {
    start_log(count > 2);
    Child::work_for_owner(do_jobs);
  }
}

void register_job(std::string_view name,
                  std::function<std::string(std::string_view, const StepReport&)> work) {
  registered_jobs().emplace(name, std::move(work));
}

std::string WorkerPool::run_encoded(std::string_view job, const std::string& request,
                                    const StepReport& report) {
  std::unique_ptr<Child> worker = take();
  try {
    // An idle worker says nothing, so one that can be read from has died.
    if (!worker || worker->has_message()) {
      std::vector<std::string> words{std::string(worker_flag)};
      words.resize(logs_phases() ? 2 : 1, "--verbose");
      worker = std::make_unique<Child>("a worker process of labrun", words);
    }
    worker->send(std::string(job), patience_seconds);
    worker->send(request, patience_seconds);
    while (true) {
      auto message = worker->receive<std::string>(patience_seconds);
      const char mark = message.back();
      message.pop_back();
      if (mark == answer_mark) {
        give_back(std::move(worker));
        return message;
      }
      if (report) {
        report(message);
      }
    }
  } catch (...) {
    give_back(nullptr);  // Whatever went wrong, the next job gets a new worker.
    throw;
  }
}

// Null if the caller is to start one.
std::unique_ptr<Child> WorkerPool::take() {
  std::unique_lock lock(turn_);
  freed_.wait(lock, [this] { return !idle_.empty() || unstarted_ > 0; });
  if (idle_.empty()) {
    --unstarted_;
    return nullptr;
  }
  std::unique_ptr<Child> worker = std::move(idle_.back());
  idle_.pop_back();
  return worker;
}

void WorkerPool::give_back(std::unique_ptr<Child> worker) {
  const std::scoped_lock lock(turn_);
  if (worker) {
    idle_.push_back(std::move(worker));
  } else {
    ++unstarted_;
  }
  freed_.notify_one();
}

void run_side_by_side(std::size_t count, unsigned at_once,
                      const std::function<Conclusion(std::size_t, WorkerPool&)>& job) {
  WorkerPool pool(at_once);
  std::mutex turn;  // For the two that follow.
  std::size_t next = 0;
  std::exception_ptr failure;
  const auto take_jobs = [&] {
    for (std::unique_lock lock(turn); next < count;) {
      try {
        const std::size_t index = next++;
        lock.unlock();
        const Conclusion conclude = job(index, pool);
        lock.lock();
        next = failure || !conclude() ? count : next;
      } catch (...) {
        if (!lock) {
          lock.lock();
        }
        failure = failure ? failure : std::current_exception();
        next = count;
      }
    }
  };
  std::vector<std::jthread> threads;
  while (threads.size() < std::min<std::size_t>(at_once, count)) {
    threads.emplace_back(take_jobs);
  }
  threads.clear();
  if (failure) {
    std::rethrow_exception(failure);
  }
}

unsigned default_workers() {
  constexpr std::uint64_t bytes_per_worker = std::uint64_t{1} << 30;
  cpu_set_t cores;
  const int count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
  const auto bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  return static_cast<unsigned>(
      std::clamp<std::uint64_t>(bytes / bytes_per_worker, 1, static_cast<unsigned>(count)));
}

}  // namespace labrun
