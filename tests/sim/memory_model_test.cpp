// The race checker against the memory consistency model of the PTX manual, on fixtures/litmus.cu.
#include <algorithm>
#include <cstring>
#include <map>
#include <random>

#include "framework/catch.h"
#include "model/cards.h"
#include "sim/checks/vector_clock.h"
#include "tiny_kernels.h"

namespace labrun::test {
namespace {

enum Edge { none, block_fence, gpu_fence, block_operation, gpu_operation, misplaced_fence };
enum Flag { block_flag, gpu_flag, volatile_flag };

struct Choices {
  int other = 0;
  int release = none;
  int acquire = none;
  int flag = gpu_flag;
};

constexpr int block_size = 64;

std::vector<Finding> findings_of(const std::string& kernel, Choices choices,
                                 sim::Schedule schedule) {
  static const auto program = [] {
    const Compilation built = compiled(read_source(fixture_path("litmus.cu")), Build::checked);
    return sim::load_program(built.ptx, built.student_files);
  }();
  sim::Simulator simulator(program, sim::Mode::check, 1'000'000, {course_card(), schedule});
  const std::vector<std::byte> zeros(1024);
  const Address memory = simulator.allocate(
      {"m", BufferRole::in_out, MemoryKind::device, ElementType::int32, zeros.size()});
  simulator.write(memory, zeros);
  Launch launch{
      kernel, {4}, {block_size}, 0, std::vector<std::byte>(sizeof memory + sizeof choices)};
  std::memcpy(launch.arguments.data(), &memory, sizeof memory);
  std::memcpy(launch.arguments.data() + sizeof memory, &choices, sizeof choices);
  simulator.run({.steps = {{launch}}}, 0);
  return simulator.take_findings();
}

// A right program is right on both schedules, and a race must show on the one that always runs.
void check_verdict(const std::string& kernel, Choices choices, bool is_right) {
  INFO(kernel << ": other thread " << choices.other << ", release " << choices.release
              << ", acquire " << choices.acquire << ", flag " << choices.flag);
  for (const auto schedule : {sim::Schedule::last_block_first, sim::Schedule::last_warp_first}) {
    const std::vector<Finding> findings = findings_of(kernel, choices, schedule);
    INFO((findings.empty() ? "" : findings.front().message));
    if (is_right) {
      CHECK(findings.empty());
    } else if (schedule == sim::Schedule::last_block_first) {
      CHECK(!findings.empty());
    }
    CHECK(std::ranges::count(findings, FindingKind::race, &Finding::kind) == std::ssize(findings));
  }
}

// A release pattern synchronises with an acquire pattern if the write and the read of the flag are
// morally strong, and so are the first operation of the one and the last of the other.
bool synchronises(Choices choices) {
  const auto reaches = [&](int edge) {
    const bool is_operation = edge == block_operation || edge == gpu_operation;
    const bool is_wide = (edge == gpu_fence || edge == gpu_operation) &&
                         (is_operation || choices.flag != block_flag);
    return edge != none && edge != misplaced_fence && (is_wide || choices.other < block_size);
  };
  return reaches(choices.release) && reaches(choices.acquire);
}

TEST_CASE("a flag orders data exactly if a release pattern synchronises with an acquire pattern") {
  const std::string kernel = GENERATE("message_passing", "lock", "last_block");
  for (const int other : {1, 40, 3 * block_size}) {
    for (int release = none; release <= misplaced_fence; ++release) {
      for (int acquire = none; acquire <= misplaced_fence; ++acquire) {
        for (const Flag flag : {block_flag, gpu_flag, volatile_flag}) {
          const Choices choices{other, release, acquire, flag};
          check_verdict(kernel, choices, synchronises(choices));
        }
      }
    }
  }
}

TEST_CASE("order is passed on as the manual says, and no further") {
  for (const char* allowed :
       {"through_a_third_thread", "through_barriers", "atomics_pass_it_on", "all_readers_are_done",
        "the_last_clears_the_counter", "named_barrier", "read_only_before_the_write",
        "fence_barrier_flag"}) {
    check_verdict(allowed, {}, true);
  }
  for (const char* forbidden :
       {"through_a_thread_with_no_fence", "another_flag", "fence_of_another_thread",
        "write_after_the_fence", "a_store_does_not", "a_reduction_acquires_nothing",
        "arriving_is_no_waiting", "read_only_after_a_barrier", "fence_no_barrier_flag",
        "wrong_fence_barrier_flag", "early_fence_barrier_flag"}) {
    check_verdict(forbidden, {}, false);
  }
  for (const int block : {1, 2, 3}) {
    check_verdict("one_reader_has_no_fence", {block * block_size}, false);
  }
  check_verdict("half_a_warp", {15}, true);
  check_verdict("half_a_warp", {16}, false);
}

TEST_CASE("a race through a flag says which fence is missing") {
  const auto message = [](int release, int acquire) {
    const std::vector<Finding> findings = findings_of(
        "message_passing", {block_size, release, acquire}, sim::Schedule::last_block_first);
    REQUIRE(findings.size() == 1);
    return findings.front().message;
  };
  CHECK_THAT(message(none, gpu_fence), says("it lacks a fence"));
  CHECK_THAT(message(gpu_fence, none), says("needs a fence of its own"));
  CHECK_THAT(message(block_fence, gpu_fence), says("reaches only its own block"));
  CHECK_THAT(message(gpu_fence, block_fence), says("reaches only its own block"));
}

TEST_CASE("vector clocks agree with a table of times") {
  std::mt19937 random(12);
  const auto any_thread = [&] {
    return static_cast<sim::ThreadId>(random() % 5 << sim::thread_bits | random() % 96);
  };
  std::vector<std::pair<sim::VectorClock, std::map<sim::ThreadId, sim::Time>>> clocks(1);
  for (int step = 0; step < 300; ++step) {
    auto [clock, table] = clocks[random() % clocks.size()];
    const auto& [other, other_table] = clocks[random() % clocks.size()];
    clock.join(other);
    for (const auto& [thread, time] : other_table) {
      table[thread] = std::max(table[thread], time);
    }
    const sim::ThreadId member = any_thread();
    const auto time = static_cast<sim::Time>(1 + random() % 20);
    const auto half = static_cast<sim::LaneMask>(random());
    const auto lanes = half | static_cast<sim::LaneMask>(random());
    const bool whole_block = random() % 8 == 0;
    clock.join(whole_block ? sim::VectorClock::of_block(member, time)
                           : sim::VectorClock::of_lanes(member, lanes, time));
    for (sim::ThreadId index = 0; index < 96; ++index) {
      const sim::ThreadId thread = member >> sim::thread_bits << sim::thread_bits | index;
      if (whole_block || (thread / 32 == member / 32 && sim::has_lane(lanes, index % 32))) {
        table[thread] = std::max(table[thread], time);
      }
    }
    for (int probe = 0; probe < 50; ++probe) {
      const sim::Stamp access{static_cast<sim::Time>(random() % 21), any_thread()};
      REQUIRE(clock.covers(access) == (access.time < table[access.thread]));
    }
    clocks.emplace_back(clock, table);
  }
}

}  // namespace
}  // namespace labrun::test
