// The pool of worker processes: what a dead worker costs, and what a dead owner leaves.
#include "support/worker_pool.h"

#include <unistd.h>

#include <csignal>
#include <fstream>
#include <map>
#include <thread>

#include "framework/catch.h"

using namespace labrun;
using test::says;

namespace {

const WorkerJob<std::string, std::string> job("obey", [](const std::string& order,
                                                         const StepReport& report) {
  report(std::to_string(getpid()));
  if (order == "throw") {
    throw Error("no luck");
  }
  if (order == "die") {
    std::raise(SIGKILL);
  }
  if (order == "hang") {
    pause();
  }
  return order == "pid" ? std::to_string(getpid()) : order;
});

bool ends_soon(const std::string& process) {
  for (int look = 0; look < 6000; ++look) {
    std::string status;
    std::getline(std::ifstream("/proc/" + process + "/stat"), status);
    if (status.empty() || status.find(") Z ") != std::string::npos) {
      return true;
    }
    usleep(10'000);
  }
  return false;
}

}  // namespace

TEST_CASE("a worker that throws or dies costs only its own job") {
  const std::vector<std::string> orders{"", "throw", "die", std::string(1 << 20, 'x')};
  std::map<std::size_t, std::string> answers;
  run_side_by_side(orders.size(), 2, [&](std::size_t index, WorkerPool& pool) {
    std::string answer;
    try {
      answer = pool.run(job, orders[index]);
    } catch (const Error& failure) {
      answer = failure.what();
    }
    return [&, index, answer] { return answers.emplace(index, answer).second; };
  });
  CHECK(answers.at(0).empty());
  CHECK(answers.at(1) == "no luck");
  CHECK_THAT(answers.at(2), says("was killed"));
  CHECK(answers.at(3) == orders[3]);
}

TEST_CASE("a worker is kept between jobs, outlives the thread that started it, and is replaced") {
  WorkerPool pool(1);
  const std::string ask = "pid";
  std::string first;
  std::jthread([&] { first = pool.run(job, ask); }).join();
  CHECK(pool.run(job, ask) == first);
  kill(std::stoi(first), SIGKILL);
  REQUIRE(ends_soon(first));
  CHECK(pool.run(job, ask) != first);
}

TEST_CASE("a busy worker dies with its owner") {
  std::string worker;
  {
    Child owner("the owner", {}, [](Channel& test) {
      WorkerPool(1).run(job, std::string("hang"), [&](const std::string& id) { test.send(id); });
    });
    worker = owner.receive<std::string>(60);
  }
  CHECK(ends_soon(worker));
}

TEST_CASE("no job starts after one has said stop, or has thrown") {
  int started = 0;
  run_side_by_side(5, 1, [&](std::size_t, WorkerPool&) { return [&] { return ++started < 2; }; });
  CHECK(started == 2);
  const auto failing = [&](std::size_t, WorkerPool&) -> Conclusion {
    ++started;
    throw Error("a full disk");
  };
  CHECK_THROWS_WITH(run_side_by_side(5, 1, failing), says("a full disk"));
  CHECK(started == 3);
}
