// The counters against Nsight Compute: fixtures/requests.txt is what bench/counters/record printed
// on an H100.
#include <algorithm>
#include <sstream>

#include "framework/catch.h"
#include "model/cards.h"
#include "sim/checks/tally.h"
#include "support/files.h"
#include "tiny_kernels.h"

namespace labrun::test {
namespace {

// The body is line 2, and runs in 8 blocks of 128 threads.
Profile profile_of(const std::string& body, int traced_line = 0) {
  const Compilation compilation = compiled(
      {.text =
           "extern \"C\" __global__ void k(const float* in, float* out) { int t = threadIdx.x;\n" +
           body + "\n}"},
      Build::optimised);
  sim::Simulator simulator(
      sim::load_program(compilation.ptx, compilation.student_files, {.cubin = compilation.cubin}),
      sim::Mode::count, 1'000'000, {course_card()});
  simulator.trace_line(traced_line, 5);
  run_kernel(simulator, "k", awkward_inputs());
  return simulator.profile(compilation.kernels);
}

TEST_CASE("each recorded request costs what the hardware counted") {
  std::istringstream lines(read_file(fixture_path("requests.txt")));
  int requests = 0;
  for (std::string line; std::getline(lines, line); ++requests) {
    std::istringstream fields(line);
    std::uint32_t counted = 0;
    std::string kind;
    std::uint32_t bytes = 0;
    fields >> counted >> kind >> bytes;
    sim::Row offsets{};
    sim::LaneMask lanes = 0;
    for (unsigned lane = 0; lane < sim::warp_size; ++lane) {
      int offset = 0;
      fields >> offset;
      offsets[lane] = static_cast<std::uint32_t>(offset);
      lanes |= offset >= 0 ? 1U << lane : 0;
    }
    const sim::RequestCost cost =
        kind.starts_with("global")
            ? sim::sectors_of(offsets, lanes, bytes)
            : sim::wavefronts_of(offsets, lanes, bytes, kind.ends_with("store"));
    INFO(line);
    CHECK(cost.actual == counted);
    CHECK(cost.ideal <= cost.actual);
  }
  CHECK(requests > 300);
}

TEST_CASE("shared loads that ptxas merges are counted as the wide loads that they become") {
  struct Pattern {
    const char* sum;
    std::uint64_t wavefronts;  // Of one warp, as Nsight Compute counted them on an H100.
  };
  const Pattern pattern = GENERATE(
      Pattern{"s[4 * t] + s[4 * t + 1] + s[4 * t + 2] + s[4 * t + 3]", 4},
      Pattern{"s[2 * t] + s[2 * t + 1]", 2}, Pattern{"s[4 * t] + s[4 * t + 1] + s[4 * t + 2]", 4},
      Pattern{"s[8 * t] + s[8 * t + 1] + s[8 * t + 2] + s[8 * t + 3] + s[8 * t + 4] + "
              "s[8 * t + 5] + s[8 * t + 6] + s[8 * t + 7]",
              16},
      Pattern{"s[5 * t] + s[5 * t + 1] + s[5 * t + 2] + s[5 * t + 3]", 4});
  const Counters totals =
      profile_of(std::string("__shared__ float s[1024]; for (int i = t; i < 1024; i += 128) s[i] = "
                             "in[i]; __syncthreads(); out[t] = ") +
                 pattern.sum + ";")
          .totals;
  INFO(pattern.sum);
  CHECK(totals.shared_load_wavefronts == 32 * pattern.wavefronts);
}

TEST_CASE("lanes that leave a loop at different turns store together afterwards") {
  const Counters totals = profile_of(
                              "float sum = 0;\n#pragma unroll 1\nfor (int i = 0; i <= t % 4; ++i) "
                              "sum += in[i];\nout[t] = sum;")
                              .totals;
  CHECK(totals.global_load_requests == 32 * 4);
  CHECK(totals.global_store_requests == 32);
  CHECK(totals.divergent_branches == 32 * 3);
  CHECK(totals.flops == 1024 / 4 * (1 + 2 + 3 + 4));
}

TEST_CASE("counts go to the student's line, also from inside the toolkit's functions") {
  const Profile profile =
      profile_of("float x = __ldg(&in[8 * t]);\natomicAdd(&out[0], __shfl_xor_sync(~0U, x, 1));");
  const auto line = [&](int number) {
    return *std::ranges::find(profile.lines, number, &LineProfile::line);
  };
  CHECK(line(2).counters.global_load_sectors == 1024);
  CHECK(line(2).counters.global_load_ideal_sectors == 128);
  CHECK(line(2).worst.at(0).offsets[3] == 96);
  CHECK(line(3).counters.global_atomics == 1024);
  CHECK(line(3).counters.shuffles == 32);
  CHECK(profile.kernels.at(0).occupancy.fraction == 1);
}

TEST_CASE("a trace gives each warp's turns on one line, up to its limit") {
  const Profile profile =
      profile_of("#pragma unroll 1\nfor (int i = 0; i < 2; ++i)\nout[t + 128 * i] = 1;", 4);
  REQUIRE(profile.trace.size() == 5);
  CHECK(profile.trace_cut);
  CHECK(profile.trace[3].warp == 1);
  CHECK(profile.trace[3].turn == 1);
  CHECK(profile.trace[3].access.value_or(WarpAccess()).offsets[0] == 4 * (32 + 128));
}

}  // namespace
}  // namespace labrun::test
