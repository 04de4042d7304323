// Verdicts, rung states, evidence and advice, from made-up observations.
#include "judge/judge.h"

#include "framework/catch.h"
#include "judge/advice.h"
#include "judge/summary.h"

using namespace labrun;
using test::says;

namespace {

// One line of 100 requests, whose lanes are `stride` bytes apart and need `cost` each.
LineProfile line_of(int number, AccessKind kind, std::uint32_t stride, std::uint32_t cost) {
  const bool global = kind == AccessKind::global_store;
  WarpAccess access{.kind = kind,
                    .buffer = "out",
                    .active_lanes = ~0U,
                    .bytes_per_lane = 4,
                    .cost = cost,
                    .ideal_cost = global ? 4U : 1U};
  for (std::uint32_t lane = 0; lane < 32; ++lane) {
    access.offsets.at(lane) = lane * stride;
  }
  LineProfile line{.line = number, .worst = {access}};
  Counters& counters = line.counters;
  (global ? counters.global_store_sectors : counters.shared_load_wavefronts) = 100 * cost;
  (global ? counters.global_store_ideal_sectors : counters.shared_load_ideal_wavefronts) =
      100 * access.ideal_cost;
  return line;
}

Profile profile_of(const std::vector<LineProfile>& lines) {
  Profile profile{.lines = lines};
  for (const LineProfile& line : lines) {
    profile.totals += line.counters;
  }
  return profile;
}

Profile coalesced() {
  return profile_of({line_of(7, AccessKind::global_store, 4, 4)});
}

Profile strided() {
  return profile_of({line_of(7, AccessKind::global_store, 512, 32)});
}

Result judged(const Observation& observation, Coverage coverage = Coverage::all_cases) {
  static const Course course = load_course(LABRUN_SOURCE_DIR "/tests/cli/fixtures/course");
  const Exercise& copy = course.exercise("lab1/copy");
  return judge(copy, load_problem(copy), observation, coverage);
}

Observation simulated(const Profile& profile) {
  return {.profile = profile, .profile_sizes = {{"n", 2048}}};
}

Observation timed(const Profile& profile, double percent,
                  const std::string& gpu = "NVIDIA H100 80GB HBM3") {
  Observation observation = simulated(profile);
  observation.backend = Backend::gpu;
  observation.device.name = gpu;
  observation.timing = Timing{.baseline = "memcpy", .ms = 100, .baseline_ms = percent};
  return observation;
}

std::string outline(const Result& result) {
  std::string text =
      std::string(name_of(result.verdict)) + " " + std::to_string(result.points) + ":";
  for (const RungResult& rung : result.rungs) {
    text += " " + std::string(name_of(rung.state));
  }
  return text;
}

}  // namespace

TEST_CASE("a rung needs its speed, its evidence and the rung below") {
  CHECK(outline(judged(timed(coalesced(), 60))) == "passed 7: passed passed passed");
  CHECK(outline(judged(timed(coalesced(), 59.9))) == "partial 3: passed passed failed");
  CHECK(outline(judged(timed(strided(), 99))) == "partial 1: passed failed failed");
  CHECK(outline(judged(simulated(coalesced()))) == "passed 3: passed passed unmeasured");
  CHECK(outline(judged(simulated(strided()))) == "partial 1: passed failed failed");
  CHECK(reaches(judged(simulated(strided())), false));
  CHECK_FALSE(reaches(judged(simulated(strided())), true));
}

TEST_CASE("a mark that is only a guess may earn a rung, and never fails one") {
  CHECK(outline(judged(timed(coalesced(), 30, "Tesla T4"))) == "passed 7: passed passed passed");
  CHECK(outline(judged(timed(coalesced(), 29, "Tesla T4"))) ==
        "passed 3: passed passed unmeasured");
}

TEST_CASE("an error fails every rung, and advice fails none") {
  Observation observation = timed(coalesced(), 99);
  observation.findings.push_back({.kind = FindingKind::same_value_write});
  CHECK(judged(observation).verdict == Verdict::passed);
  observation.findings.push_back({.kind = FindingKind::race});
  const Result result = judged(observation);
  CHECK(outline(result) == "failed 0: failed failed failed");
  CHECK(result.findings.front().kind == FindingKind::race);
  CHECK_FALSE(result.speed);
}

TEST_CASE("labrun's own limits fail no rung and earn no points") {
  Observation observation = timed(strided(), 99);
  observation.unverified = "The simulator lacks an instruction.";
  CHECK(outline(judged(observation)) == "passed 0: unverified unverified unverified");
  CHECK(judged(observation).pending_points == 7);
  CHECK_FALSE(judged(observation).simulated);
  observation.not_judged = "The GPU has too little memory.";
  CHECK(outline(judged(observation)) == "error 0: unverified unverified unverified");
  CHECK(outline(judged({})) == "passed 1: passed unverified unmeasured");
}

TEST_CASE("one case decides no rung, but gets its advice") {
  const Result result = judged(timed(strided(), 5), Coverage::one_case);
  CHECK(outline(result) == "passed 0: unverified unverified unverified");
  CHECK(result.findings.at(0).kind == FindingKind::uncoalesced);
}

TEST_CASE("another GPU is held to the default mark, provisionally") {
  Observation observation = timed(coalesced(), 40);
  observation.device.name = "NVIDIA T4";
  const RungResult top = judged(observation).rungs.back();
  CHECK(top.state == RungState::passed);
  CHECK(top.mark.value_or(PassMark{}).provisional);
}

TEST_CASE("the summary says why, and where to look") {
  const Result result = judged(simulated(strided()));
  CHECK(result.summary ==
        "`correct` holds. `coalesced` does not yet: its global stores touch 8 times as many "
        "sectors as they need, but the rung allows at most 1.1 times. Look at line 7: the 32 "
        "threads of a warp should use addresses that lie side by side.");
  CHECK(result.findings.at(0).message ==
        "Neighbouring threads write 512 bytes apart in `out` here. Memory moves in sectors of 32 "
        "bytes, so one warp's write touches 32 sectors where 4 would be enough. Let neighbouring "
        "threads use neighbouring elements.");
  CHECK_THAT(judged(timed(coalesced(), 50)).summary,
             says("50% of a copy's speed, but the rung needs 60%"));
}

TEST_CASE("a share is given in percent, and so is its limit") {
  const Measure& tensor = measure_named("tensor_flop_share");
  CHECK(tensor.explain(0) == "tensor cores do none of its arithmetic");
  CHECK(tensor.explain(0.4) == "tensor cores do 40% of its arithmetic");
  CHECK(tensor.explain(1) == "tensor cores do all of its arithmetic");
  CHECK(tensor.with_unit(0.99) == "99%");
  CHECK(measure_named("occupancy").explain(1) == "its occupancy is 100%");
  CHECK(measure_named("threads").with_unit(256) == "256");
  for (const Measure& measure : measures()) {
    INFO(measure.name);
    CHECK((!measure.name.ends_with("_share") || measure.with_unit(0.5) == "50%"));
  }
}

TEST_CASE("what holds for both loads and stores is said once") {
  const auto summary_with = [](double stores) {
    Result result{
        .rungs = {{.name = "padded",
                   .state = RungState::passed,
                   .evidence = {{.measure = "shared_load_wavefront_ratio", .value = 1},
                                {.measure = "shared_store_wavefront_ratio", .value = stores}}}}};
    summarise(result);
    return result.summary;
  };
  CHECK(summary_with(1) == "`padded` holds: it has no bank conflicts.");
  CHECK_THAT(summary_with(2), says("its shared loads have no bank conflicts") && says("2 times"));
}

TEST_CASE("a rung that only speed can show says so, with a GPU and without") {
  Result result{.rungs = {{.name = "overlapped", .state = RungState::unmeasured}}};
  summarise(result);
  CHECK_THAT(result.summary, says("cannot tell whether your kernel is faster"));

  result.rungs[0].state = RungState::failed;
  result.rungs[0].mark = {.percent = 95};
  result.speed = Timing{.baseline = "cublas", .ms = 100, .baseline_ms = 90};
  summarise(result);
  CHECK_THAT(result.summary, says("each step of the lesson") && !says("labrun profile"));
}

TEST_CASE("a grid that is mostly idle gets advice only once the kernel has proved too slow") {
  Profile profile = coalesced();
  profile.totals.global_load_requests = 200;
  profile.totals.global_store_requests = 100;
  profile.kernels.push_back({.name = "copy",
                             .line = 12,
                             .launches = 1,
                             .grid = {50},
                             .block = {256},
                             .occupancy = {8, 1}});
  const Result slow = judged(timed(profile, 25));
  CHECK_THAT(slow.findings.at(0).message,
             says("400 warps, but they use global memory only 300 times"));
  CHECK_THAT(slow.summary, says("Start with the advice on line 12."));
  CHECK(judged(timed(profile, 90)).findings.empty());
  CHECK(judged(simulated(profile)).findings.empty());

  profile.kernels[0].grid = {13};
  const Result busy = judged(timed(profile, 25));
  CHECK(busy.findings.empty());
  CHECK_THAT(busy.summary, !says("advice"));
}

TEST_CASE("advice goes to the worst line first, and not to small costs") {
  const std::vector<Finding> advice =
      advise(profile_of({line_of(3, AccessKind::global_store, 4, 5),
                         line_of(5, AccessKind::shared_load, 64, 16),
                         line_of(9, AccessKind::shared_load, 128, 32)}),
             {}, {});
  REQUIRE(advice.size() == 2);
  CHECK(advice[0].where.line == 9);
  CHECK_THAT(advice[0].message,
             says("All 32 threads of a warp read different words of bank 0 here. That is a 32-way "
                  "bank conflict: the read takes 32 passes (wavefronts), not 1."));
  CHECK_THAT(advice[1].message, says("16 different words of bank 0"));
}

TEST_CASE("a split warp gets advice only if many lanes sit idle, and not at a small case's edge") {
  Counters counters{.branches = 300,
                    .divergent_branches = 300,
                    .warp_instructions = 1000,
                    .thread_instructions = 29000};
  CHECK(advise(profile_of({{4, counters}}), {}, {}).empty());
  counters.thread_instructions = 17000;
  CHECK(advise(profile_of({{4, counters}}), {}, {}).at(0).kind == FindingKind::divergence);
  counters.branches = counters.divergent_branches = 33;
  CHECK(advise(profile_of({{4, counters}}), {}, {}).empty());
}

TEST_CASE("reuse is measured against the problem's FLOPs, not the kernel's") {
  const Profile padded = profile_of({{4, {.global_load_bytes = 4000, .flops = 1'000'000}}});
  const Work work{.flops = 1000, .bytes = 50};
  CHECK(measure_named("global_load_bytes_per_flop").value(padded, work) == 4);
  CHECK(advise(padded, work, {}).at(0).kind == FindingKind::low_reuse);
}

TEST_CASE("spills and a nearly empty SM are named") {
  Profile profile = coalesced();
  profile.kernels.push_back({.name = "copy",
                             .grid = {8},
                             .block = {256},
                             .resources = {.registers = 32, .spill_store_bytes = 64},
                             .occupancy = {1, 0.125, "shared memory"}});
  const std::vector<Finding> advice = advise(profile, {}, {});
  REQUIRE(advice.size() == 2);
  CHECK_THAT(advice[0].message, says("spills 64 bytes to local memory"));
  CHECK_THAT(advice[1].message, says("limited by shared memory"));
}
