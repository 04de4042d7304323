// The TurnQueue says whose job is next. It has no threads and no clock: times are given in seconds.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "remote/protocol.h"

namespace labrun::classroom {

struct Job {
  std::int64_t student = 0;
  std::string slot;  // A newer job of the student's with the same one replaces it, unless empty.
  std::string key;   // The same for requests that must get the same answer.
  remote::Request request;
  std::int64_t version = 0;  // The one that was handed in, if any.
  bool confirms = false;     // It measures a speed for the leaderboard a second time.
  bool is_spare = false;     // Nobody waits for it, so it runs only when no other job can.

  double arrived = 0;
  std::optional<double> started;
  int failures = 0;
  std::string step;
  std::optional<remote::Answer> answer;
};

using JobHandle = std::shared_ptr<Job>;

// A student has one job running at most. After it, their next ranks as if it had come when as much
// time again had passed. So nobody gains by sending more, slow files give way to quick ones, no job
// waits for ever, and no worker is left idle for fairness' sake.
class TurnQueue {
 public:
  // Returns the job that it replaces, whose place it keeps; or null.
  JobHandle add(const JobHandle& job, double now);

  // The waiting job in the same slot, which leaves the queue; or null.
  JobHandle remove_rival(const Job& job);
  void remove(const JobHandle& job);

  // Null if no job may start. One that is identical to a running job waits for its answer.
  JobHandle start_next(double now);
  void finish(const JobHandle& job, double now);
  // It keeps its place, and the student is not charged for the time.
  void put_back(const JobHandle& job);

  // Counted from 1.
  std::size_t place_of(const Job& job) const;
  std::vector<JobHandle> waiting() const;  // In turn, and without the spare ones.
  const std::vector<JobHandle>& running() const { return running_; }

 private:
  std::pair<double, double> rank_of(const Job& job) const;
  bool may_start(const Job& job) const;

  std::vector<JobHandle> waiting_;
  std::deque<JobHandle> spare_;
  std::vector<JobHandle> running_;
  std::map<std::int64_t, double> next_turns_;  // By student.
};

}  // namespace labrun::classroom
