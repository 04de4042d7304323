#include <algorithm>
#include <string>

#include "compile/compiler.h"
#include "framework/catch.h"
#include "model/cards.h"
#include "runtime/run_solve.h"
#include "sim/simulator.h"
#include "support/files.h"

namespace labrun {
namespace {

using test::says;

constexpr std::byte map_byte{0x5a};
const std::string allow_large =
    "cudaFuncSetAttribute(idle, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);";

// Shows the tensor that it is asked to encode, and runs no kernel.
class Hopper : public sim::Simulator {
 public:
  using Simulator::Simulator;

  std::optional<TensorMap> encode(const TiledTensor& tensor) override {
    asked = tensor;
    TensorMap map;
    map.fill(map_byte);
    return map;
  }
  bool run(const Plan& /*plan*/, std::size_t /*first*/) override { return true; }

  TiledTensor asked;
};

SolveCall call_of(const std::string& body) {
  const std::string signature = "void solve(float* c)";
  const std::string given = read_file(LABRUN_SOURCE_DIR "/tests/runtime/fixtures/hopper_calls.cuh");
  const Compilation compilation =
      compile({.source = {.text = given + signature + "{" + body + "}"}, .signature = signature});
  INFO((compilation.ok() ? "" : compilation.findings[0].message));
  REQUIRE(compilation.ok());
  return {sim::load_program(compilation.ptx, compilation.student_files), compilation.solve};
}

// `c` is 4 rows of 8 floats.
SolveOutcome run_on(Device& device, SolveCall call) {
  const Buffer buffer{"c", BufferRole::output, MemoryKind::device, ElementType::float32, 128};
  call.buffers = {{buffer, device.allocate(buffer)}};
  call.arguments = {call.buffers[0].address};
  return run_solve(call, device);
}

TEST_CASE("clusters and a tensor map reach the Plan") {
  const SolveCall call = call_of(
      "paired<<<4, 32>>>(); in_clusters(idle, dim3(2, 6), dim3(1, 3));"
      "mapped<<<1, 1>>>(1, map_of(c, 4, 32, 4));");
  Hopper device(call.program, sim::Mode::run, 1000, {course_card()});
  const SolveOutcome outcome = run_on(device, call);
  REQUIRE(outcome.plan.steps.size() == 3);
  const auto launch = [&](std::size_t step) {
    return std::get<Launch>(outcome.plan.steps[step].action);
  };
  CHECK(launch(0).cluster == Dim3{2, 1, 1});
  CHECK(launch(1).cluster == Dim3{1, 3, 1});
  CHECK(launch(2).cluster == Dim3());

  const Launch mapped = launch(2);
  CHECK(std::ranges::count(std::span(mapped.arguments).subspan(mapped.argument_offsets.at(1)),
                           map_byte) == 128);
  CHECK(device.asked.shape == std::array<std::uint64_t, 5>{8, 4});
  CHECK(device.asked.strides == std::array<std::uint64_t, 5>{32});
  CHECK(device.asked.box == std::array<std::uint32_t, 5>{4, 2});
  CHECK(outcome.plan.untimeable.empty());
}

TEST_CASE("a cluster holds 16 blocks once that is allowed") {
  const SolveCall call = call_of(allow_large + "in_clusters(idle, 32, 16);");
  Hopper device(call.program, sim::Mode::run, 1000, {course_card()});
  CHECK(std::get<Launch>(run_on(device, call).plan.steps.at(0).action).cluster == Dim3{16, 1, 1});
}

TEST_CASE("a cluster or tensor map that CUDA would refuse is explained") {
  using Mistake = std::pair<std::string, std::string>;
  const auto [body, message] =
      GENERATE(Mistake{"paired<<<3, 32>>>();", "does not divide into clusters of 2"},
               Mistake{"in_clusters(paired, 4, 4);", "its __cluster_dims__ says 2"},
               Mistake{"in_clusters(idle, 16, 16);", "holds 1 to 8 in all. For up to 16"},
               Mistake{allow_large + "in_clusters(idle, 32, 32);", "holds 1 to 16"},
               Mistake{"map_of(c, 4, 8, 4);", "Strides count bytes"},
               Mistake{"map_of(c, 4, 32, 3);", "is 12 bytes"},
               Mistake{"map_of(c, 4, 32, 16);", "swizzle covers only 32"},
               Mistake{"map_of(c + 1, 3, 32, 4);", "multiple of 16 bytes"},
               Mistake{"map_of(c, 5, 32, 4);", "This tensor map covers"});
  const SolveCall call = call_of(body);
  Hopper device(call.program, sim::Mode::run, 1000, {course_card()});
  const SolveOutcome outcome = run_on(device, call);
  REQUIRE(outcome.findings.size() == 1);
  CHECK_THAT(outcome.findings[0].message, says(message));
}

}  // namespace
}  // namespace labrun
