// The Dispatcher gives the queue's jobs to the workers, on a thread for each, and a lost worker's
// job to another.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <thread>

#include "classroom/turn_queue.h"
#include "remote/far_side.h"

namespace labrun::classroom {

// `gpu` is the workers' model, and is empty for the simulator.
class JobRecords {
 public:
  virtual ~JobRecords() = default;

  // The answer that an identical job has had, if any.
  virtual std::optional<remote::Answer> recall(const Job& job, const std::string& gpu) = 0;
  virtual void conclude(const Job& job, const std::string& gpu, const remote::Answer& answer) = 0;
  // When the first worker answers, and again if that had no GPU and a later one has.
  virtual void begin_with(const std::string& gpu) = 0;
};

struct WorkerStatus {
  std::string name;
  std::string trouble = "starting";  // Empty while it takes jobs.
  std::size_t jobs_done = 0;
};

struct QueueEntry {
  std::int64_t student = 0;
  std::string exercise;
  bool is_running = false;
  double seconds = 0;  // Since it started, or else since it came.
};

struct QueueStatus {
  std::vector<WorkerStatus> workers;
  std::vector<QueueEntry> entries;
};

// For any thread.
class Dispatcher {
 public:
  // `log` is told when a worker comes or goes.
  Dispatcher(JobRecords& records, std::function<void(const std::string&)> log);
  ~Dispatcher();
  Dispatcher(const Dispatcher&) = delete;
  Dispatcher& operator=(const Dispatcher&) = delete;

  // It takes jobs once it has answered `greeting`.
  void add_worker(std::shared_ptr<remote::FarSide> side, remote::Request greeting);

  void add(const JobHandle& job);
  // Reports the place in the queue, or the step, at least at each heartbeat. If it gives up or
  // `report` throws, a job that was handed in still runs.
  remote::Answer await(const JobHandle& job, const StepReport& report);

  // The workers' card. Just after the start, it waits a little for the first to answer.
  std::optional<Tour> card();
  QueueStatus status();

  // Sends everyone who waits away. No more jobs start.
  void stop();

 private:
  struct Worker {
    std::shared_ptr<remote::FarSide> side;
    remote::Request greeting;
    WorkerStatus status;
    std::jthread thread;
  };

  void work(Worker& worker);
  std::string greet(Worker& worker);
  JobHandle take(const std::string& gpu);
  void run(Worker& worker, const JobHandle& job, const std::string& gpu);
  void end(const JobHandle& job, std::optional<remote::Answer> answer);
  void set_trouble(Worker& worker, const std::string& trouble);
  bool has_worker() const;
  double now() const;

  JobRecords* records_;
  std::function<void(const std::string&)> log_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();

  std::mutex turn_;  // For all that follows, and for the jobs' progress.
  std::condition_variable has_work_;
  std::condition_variable has_news_;
  TurnQueue queue_;
  std::optional<Tour> card_;
  bool stopping_ = false;
  std::list<Worker> workers_;
};

// Empty for the simulator.
inline std::string gpu_of(const Tour& card) {
  return card.no_gpu.empty() ? card.device.name : "";
}

}  // namespace labrun::classroom
