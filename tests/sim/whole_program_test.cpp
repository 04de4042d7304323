// What a whole program needs and a case does not: size, a long life, and going on after an error.
#include <cstring>
#include <random>

#include "framework/catch.h"
#include "model/cards.h"
#include "sim/checks/races.h"
#include "sim/machine/grid.h"
#include "support/error.h"
#include "tiny_kernels.h"

namespace labrun::test {
namespace {

const std::shared_ptr<const sim::Program>& program_kernels() {
  static const auto program = [] {
    const Compilation built = compiled(read_source(fixture_path("programs.cu")), Build::checked);
    return sim::load_program(built.ptx, built.student_files);
  }();
  return program;
}

Launch launch_of(const std::string& kernel, Dim3 grid, Dim3 block, Address x, Address y,
                 std::uint64_t count) {
  const std::array arguments{x, y, count};
  const auto bytes = std::as_bytes(std::span(arguments));
  return {kernel, grid, block, 0, {bytes.begin(), bytes.end()}};
}

struct WholeProgram {
  Address floats(std::size_t count, float value) {
    const std::vector values(count, value);
    const Address address = simulator.allocate({.name = "y", .bytes = count * sizeof value});
    simulator.write(address, std::as_bytes(std::span(values)));
    return address;
  }
  float at(Address start, std::size_t index) {
    float value = 0;
    simulator.read(start + index * sizeof value, std::as_writable_bytes(std::span(&value, 1)));
    return value;
  }
  bool run(const Launch& launch) { return simulator.run({.steps = {{launch}}}, 0); }

  std::vector<sim::Progress> progress;
  sim::Simulator simulator{
      program_kernels(),
      sim::Mode::check,
      sim::no_budget,
      {.card = course_card(),
       .memory_limit = 64 << 20,
       .whole_program = true,
       .on_progress = [this](const sim::Progress& now) { progress.push_back(now); }}};
};

TEST_CASE_METHOD(WholeProgram, "a race between the two ends of a large array is found") {
  constexpr std::uint32_t count = 9 << 20;
  const Address y = floats(count, 0);
  REQUIRE(run(launch_of("ends_race", {count / 256}, {256}, 0, y, count)));
  const std::vector<Finding> findings = simulator.take_findings();
  REQUIRE(findings.size() == 1);
  CHECK_THAT(findings[0].message, says("y[9437181]: thread 253 of block 36863 writes it"));
  REQUIRE(progress.size() > 2);
  CHECK(progress.front().blocks == count / 256);
  CHECK(progress.front().blocks_done < progress.back().blocks_done);
}

TEST_CASE_METHOD(WholeProgram, "a whole program goes on to its end after a race") {
  const Address y = floats(3, 0);
  REQUIRE(run(launch_of("all_race", {2}, {1}, 0, y, 500'000)));
  CHECK(simulator.instructions_run() > 5'000'000);
  CHECK(simulator.take_findings().at(0).kind == FindingKind::race);
  CHECK(at(y, 2) == 499'999);
}

TEST_CASE_METHOD(WholeProgram, "a whole program prints all its text") {
  REQUIRE(run(launch_of("greet", {10}, {100}, 0, 0, 0)));
  CHECK(simulator.take_printed().size() == 11'000);
}

TEST_CASE_METHOD(WholeProgram, "a whole program gets back the memory that it frees") {
  const Address first = floats(10 << 20, 1);
  CHECK_THROWS_AS(floats(10 << 20, 1), Unsupported);
  simulator.release(first);
  const Address second = floats(10 << 20, 1);
  REQUIRE(run(launch_of("saxpy", {1}, {32}, first, second, 32)));
  CHECK_THAT(simulator.take_findings().at(0).message, says("after it was freed"));

  Address latest = 0;
  for (int turn = 0; turn < 100'000 && latest != first; ++turn) {
    simulator.release(latest = floats(1, 0));
  }
  CHECK(latest == first);
  const Address reused = floats(32, 1);
  REQUIRE(run(launch_of("saxpy", {1}, {32}, reused, reused, 32)));
  CHECK(at(reused, 31) == 3);
  CHECK(simulator.take_findings().empty());
}

TEST_CASE_METHOD(WholeProgram, "a grid of too many blocks is refused before it starts") {
  CHECK_THROWS_WITH(run(launch_of("greet", {4096, 1025}, {1}, 0, 0, 0)), says("at most 4194304"));
}

TEST_CASE("the race detector's clock starts again before it runs out") {
  sim::Machine machine(program_kernels(), sim::Mode::check, {course_card()});
  machine.budget = 1'000'000;
  sim::RaceDetector races(machine, sim::RaceDetector::latest_start - 1);
  machine.attach(races, sim::Observer::Detail::events);
  const Address y = machine.memory.allocate({.name = "y", .bytes = 512});
  Plan plan;
  const auto findings_of = [&](const Launch& launch) {
    plan.steps.push_back({launch});
    races.begin_step(plan, plan.steps.size() - 1);
    machine.memory.arguments.data = launch.arguments;
    machine.memory.arguments.object.bytes = static_cast<std::uint32_t>(launch.arguments.size());
    sim::Grid(machine, machine.program->image(launch.kernel), launch, 0).run();
    races.end_step();
    return machine.take_findings().size();
  };
  CHECK(findings_of(launch_of("saxpy", {4}, {32}, y, y, 128)) == 0);
  CHECK(races.now() > sim::RaceDetector::latest_start);
  CHECK(findings_of(launch_of("saxpy", {2}, {64}, y, y, 128)) == 0);
  CHECK(races.now() < 10);
  CHECK(findings_of(launch_of("ends_race", {4}, {32}, y, y, 128)) == 1);
}

TEST_CASE("packed cells come back as they were") {
  constexpr std::uint32_t bytes = 32 * sim::Cells::page_bytes;
  std::mt19937 random(7);
  const auto below = [&](std::uint32_t end) { return static_cast<std::uint32_t>(random() % end); };
  sim::Cells cells(256);
  std::vector<sim::Cell> expected(bytes);
  for (sim::Time time = 1; time < 300; ++time) {
    const std::uint32_t width = 1U << (time % 16 == 0 ? below(2) : 2 + below(3));
    const std::uint32_t stride = width * (1 + below(3));
    const std::uint32_t step = std::array{0U, 1U, 32U, ~0U, 70'000U}.at(below(5));
    sim::Stamp stamp{time, below(~0U), static_cast<sim::Site>(below(3))};
    const std::uint32_t which = below(3);
    const auto put = [&](sim::Cell& cell, auto... /*where*/) {
      (which == 2 ? cell.write : cell.sharers.at(which)) = stamp;
    };
    const std::uint32_t start = below(bytes / width) * width;
    for (std::uint32_t at = start; at < std::min(bytes, start + 900); at += stride) {
      cells.for_each(at, width, put);
      std::ranges::for_each(std::span(expected).subspan(at, width), put);
      stamp.thread += step;
    }
    std::uint32_t right = 0;
    cells.for_each(0, bytes, [&](const sim::Cell& cell, std::uint32_t first, std::uint32_t count) {
      for (const sim::Cell& each : std::span(expected).subspan(first, count)) {
        right += each.write == cell.write && each.sharers == cell.sharers ? 1 : 0;
      }
    });
    REQUIRE(right == bytes);
  }
}

}  // namespace
}  // namespace labrun::test
