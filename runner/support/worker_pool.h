// The one pool of worker processes. A worker is a new run of this same program, so any thread may
// start one. It does one job at a time, may start children of its own, and is replaced if it dies.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "support/child.h"

namespace labrun {

// Told what is being done now, in a few words. It may be empty.
using StepReport = std::function<void(const std::string&)>;

// Call it first in `main`. In a worker it does jobs, and never returns.
void work_if_a_worker(int count, char** words);

void register_job(std::string_view name,
                  std::function<std::string(std::string_view, const StepReport&)> work);

// A function that workers can be asked to call. Define it outside any function, so that every
// worker knows it before `main`.
template <class Request, class Answer>
struct WorkerJob {
  WorkerJob(std::string_view its_name, Answer (*work)(const Request&, const StepReport&))
      : name(its_name) {
    register_job(name, [work](std::string_view request, const StepReport& report) {
      return encode(work(decode<Request>(request), report));
    });
  }

  std::string_view name;
};

class WorkerPool {
 public:
  // Workers start when they are first needed, and end with the pool or with this process.
  explicit WorkerPool(unsigned size) : unstarted_(size) {}

  // For any thread. Waits for a free worker. Throws the Error that the job threw, or ChildLost.
  template <class Request, class Answer>
  Answer run(const WorkerJob<Request, Answer>& job, const Request& request,
             const StepReport& report = {}) {
    return decode<Answer>(run_encoded(job.name, encode(request), report));
  }

 private:
  std::string run_encoded(std::string_view job, const std::string& request,
                          const StepReport& report);
  std::unique_ptr<Child> take();
  void give_back(std::unique_ptr<Child> worker);

  std::mutex turn_;  // For all that follows.
  std::condition_variable freed_;
  std::vector<std::unique_ptr<Child>> idle_;
  unsigned unstarted_;
};

// Says what to do with a job's answer, and returns whether to start more jobs.
using Conclusion = std::function<bool()>;

// Calls `job` for each index below `count`, on `at_once` threads that share one pool. Only one
// Conclusion runs at a time. What either throws is thrown here, once the running jobs have ended.
void run_side_by_side(std::size_t count, unsigned at_once,
                      const std::function<Conclusion(std::size_t index, WorkerPool&)>& job);

// One for each core that this process may use, memory allowing.
unsigned default_workers();

}  // namespace labrun
