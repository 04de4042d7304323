#include "classroom/turn_queue.h"

#include <random>
#include <set>

#include "classroom/allowance.h"
#include "framework/catch.h"

namespace labrun::classroom {
namespace {

JobHandle job_of(std::int64_t student, std::string slot = "", std::string key = "") {
  static int made = 0;
  return std::make_shared<Job>(Job{.student = student,
                                   .slot = std::move(slot),
                                   .key = key.empty() ? std::to_string(++made) : std::move(key)});
}

TEST_CASE("a student with many jobs delays another by one turn at most") {
  std::mt19937 chance(1);  // NOLINT(bugprone-random-generator-seed)
  for (int game = 0; game < 50; ++game) {
    TurnQueue queue;
    double now = 0;
    for (int count = 0; count < 60; ++count) {
      queue.add(job_of(1 + static_cast<int>(chance() % 3)), now += 0.001);
    }
    const auto serve = [&] {
      const JobHandle job = queue.start_next(now);
      queue.finish(job, now += 0.1 + static_cast<double>(chance() % 20));
      return job;
    };
    for (auto before = chance() % 10; before > 0; --before) {
      serve();
    }
    const JobHandle own = job_of(9);
    queue.add(own, now);
    const std::size_t place = queue.place_of(*own);
    std::set<std::int64_t> served;
    for (JobHandle job = serve(); job != own; job = serve()) {
      CHECK(served.insert(job->student).second);
    }
    CHECK(served.size() + 1 == place);
  }
}

TEST_CASE("a spare job runs last, and costs its student no turn") {
  TurnQueue queue;
  const JobHandle spare = job_of(1);
  spare->is_spare = true;
  const JobHandle other = job_of(2);
  queue.add(spare, 0);
  queue.add(other, 1);
  CHECK(queue.start_next(2) == other);
  CHECK(queue.start_next(2) == spare);
  const JobHandle own = job_of(1);
  queue.add(own, 3);
  CHECK(queue.start_next(3) == own);
  queue.finish(own, 3);
  queue.finish(spare, 100);
  const JobHandle next = job_of(1);
  queue.add(next, 101);
  queue.add(job_of(3), 102);
  CHECK(queue.start_next(103) == next);
}

TEST_CASE("a newer save takes the place of one that waits, and not of one that runs") {
  TurnQueue queue;
  const JobHandle running = job_of(1, "a");
  const JobHandle older = job_of(1, "a");
  const JobHandle newer = job_of(1, "a");
  queue.add(running, 0);
  CHECK(queue.start_next(0) == running);
  CHECK(queue.add(older, 1) == nullptr);
  CHECK(queue.add(job_of(2, "a"), 2) == nullptr);
  CHECK(queue.add(job_of(1, "b"), 3) == nullptr);
  CHECK(queue.add(newer, 4) == older);
  CHECK(queue.waiting().size() == 3);
  CHECK(queue.waiting().front() == newer);
}

TEST_CASE("neither one student nor one file runs twice at once, and a lost job keeps its place") {
  TurnQueue queue;
  const JobHandle first = job_of(1, "", "same");
  const JobHandle other = job_of(3);
  queue.add(first, 0);
  queue.add(job_of(1), 1);
  queue.add(job_of(2, "", "same"), 2);
  queue.add(other, 3);
  CHECK(queue.start_next(4) == first);
  CHECK(queue.start_next(4) == other);
  CHECK(queue.start_next(4) == nullptr);
  queue.put_back(first);
  CHECK(queue.start_next(5) == first);
}

TEST_CASE("a student's allowance is their own") {
  Allowances allowances;
  int allowed = 0;
  while (allowances.spend_check(1) == 0) {
    ++allowed;
  }
  CHECK(allowed >= most_checks_in_a_burst - 1);
  CHECK(allowances.spend_check(2) == 0);

  std::vector<std::shared_ptr<void>> open(most_open_requests);
  std::ranges::generate(open, [&] { return allowances.open_request(1); });
  CHECK(open.back() != nullptr);
  CHECK(allowances.open_request(1) == nullptr);
  CHECK(allowances.open_request(2) != nullptr);
  open.pop_back();
  CHECK(allowances.open_request(1) != nullptr);
}

}  // namespace
}  // namespace labrun::classroom
