#include "classroom/turn_queue.h"

#include <algorithm>

namespace labrun::classroom {

JobHandle TurnQueue::add(const JobHandle& job, double now) {
  if (job->is_spare) {
    spare_.push_back(job);
    return nullptr;
  }
  JobHandle replaced = remove_rival(*job);
  job->arrived = replaced ? replaced->arrived : now;
  waiting_.push_back(job);
  return replaced;
}

JobHandle TurnQueue::remove_rival(const Job& job) {
  const auto found = std::ranges::find_if(waiting_, [&](const JobHandle& other) {
    return !job.slot.empty() && other->student == job.student && other->slot == job.slot;
  });
  JobHandle rival = found == waiting_.end() ? nullptr : *found;
  remove(rival);
  return rival;
}

void TurnQueue::remove(const JobHandle& job) {
  std::erase(waiting_, job);
}

std::pair<double, double> TurnQueue::rank_of(const Job& job) const {
  const auto turn = next_turns_.find(job.student);
  return {std::max(job.arrived, turn == next_turns_.end() ? 0 : turn->second), job.arrived};
}

std::vector<JobHandle> TurnQueue::waiting() const {
  std::vector<JobHandle> jobs = waiting_;
  std::ranges::stable_sort(jobs, {}, [this](const JobHandle& job) { return rank_of(*job); });
  return jobs;
}

bool TurnQueue::may_start(const Job& job) const {
  return std::ranges::none_of(running_, [&](const JobHandle& other) {
    return other->key == job.key ||
           (other->student == job.student && (job.is_spare || !other->is_spare));
  });
}

JobHandle TurnQueue::start_next(double now) {
  const auto start = [&](const JobHandle& job) {
    job->started = now;
    return running_.emplace_back(job);
  };
  for (const JobHandle& job : waiting()) {
    if (may_start(*job)) {
      remove(job);
      return start(job);
    }
  }
  const auto spare =
      std::ranges::find_if(spare_, [this](const JobHandle& job) { return may_start(*job); });
  if (spare == spare_.end()) {
    return nullptr;
  }
  JobHandle job = start(*spare);
  spare_.erase(spare);
  return job;
}

void TurnQueue::finish(const JobHandle& job, double now) {
  std::erase(running_, job);
  if (!job->is_spare) {
    next_turns_[job->student] = now + (now - job->started.value_or(now));
  }
}

void TurnQueue::put_back(const JobHandle& job) {
  std::erase(running_, job);
  job->started.reset();
  if (job->is_spare) {
    spare_.push_front(job);
  } else {
    waiting_.push_back(job);
  }
}

// Each other student ahead gets one turn before this job, however many jobs they have.
std::size_t TurnQueue::place_of(const Job& job) const {
  const std::pair<double, double> own = rank_of(job);
  std::vector<std::int64_t> ahead;
  for (const JobHandle& other : waiting_) {
    if (rank_of(*other) < own) {
      ahead.push_back(other->student);
    }
  }
  std::ranges::sort(ahead);
  return 1 + ahead.size() - std::ranges::unique(ahead).size();
}

}  // namespace labrun::classroom
