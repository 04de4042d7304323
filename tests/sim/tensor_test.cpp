// What the simulator finds and counts in kernels that use tensor cores and asynchronous copies.
#include <array>
#include <numeric>

#include "framework/catch.h"
#include "model/cards.h"
#include "tiny_kernels.h"

namespace labrun::test {
namespace {

std::shared_ptr<const sim::Program> program_of(Build build,
                                               const std::string& file = "tensor_mistakes.cu") {
  const Compilation compilation = compiled(read_source(fixture_path(file)), build);
  return sim::load_program(compilation.ptx, compilation.student_files);
}

void launch(sim::Simulator& simulator, const std::string& kernel) {
  std::vector<float> inputs(1024);
  std::iota(inputs.begin(), inputs.end(), 1.0F);
  const std::array addresses{
      simulator.allocate({"in", BufferRole::input, MemoryKind::device, ElementType::float32, 4096}),
      simulator.allocate(
          {"out", BufferRole::output, MemoryKind::device, ElementType::float32, 256})};
  simulator.write(addresses[0], std::as_bytes(std::span(inputs)));
  const auto arguments = std::as_bytes(std::span(addresses));
  simulator.run({.steps = {{Launch{kernel, {1}, {64}, 0, {arguments.begin(), arguments.end()}}}}},
                0);
}

std::vector<Finding> findings_in(const std::string& kernel) {
  static const auto program = program_of(Build::checked);
  sim::Simulator simulator(program, sim::Mode::check, 1'000'000, {course_card()});
  launch(simulator, kernel);
  std::vector<Finding> findings = simulator.take_findings();
  std::ranges::move(simulator.check_outputs(), std::back_inserter(findings));
  std::ranges::move(simulator.take_suspects(), std::back_inserter(findings));
  return findings;
}

Counters totals_of(const std::shared_ptr<const sim::Program>& program, const std::string& kernel) {
  sim::Simulator simulator(program, sim::Mode::count, 1'000'000, {course_card()});
  launch(simulator, kernel);
  return simulator.profile({}).totals;
}

void expect(const std::string& kernel, FindingKind kind, const std::string& words) {
  const std::vector<Finding> findings = findings_in(kernel);
  INFO(kernel);
  REQUIRE(!findings.empty());
  INFO(findings[0].message);
  CHECK(findings[0].kind == kind);
  CHECK(findings[0].message.find(words) != std::string::npos);
}

TEST_CASE("a tile is off limits from its asynchronous copy until a wait and a barrier") {
  if (!can_check_fixtures()) {
    return;
  }
  CHECK(findings_in("copy_sound").empty());
  const std::string too_soon = "is read before its asynchronous copy has been waited for";
  expect("copy_no_wait", FindingKind::race, too_soon);
  expect("copy_no_commit", FindingKind::race, too_soon);
  expect("copy_wait_too_shallow", FindingKind::race, too_soon);
  expect("copy_no_barrier", FindingKind::race, "put __syncthreads() after the wait");
  expect("copy_early_barrier", FindingKind::race, "__syncthreads() must come after it");
  expect("copy_overwrite", FindingKind::race, "is overwritten before its asynchronous copy");
  expect("copy_refill", FindingKind::race, "Two threads race for tile");
  expect("copy_past_end", FindingKind::out_of_bounds, "reads in[");
}

TEST_CASE("fragments are checked as other accesses are, and need a whole warp") {
  if (!can_check_fixtures()) {
    return;
  }
  CHECK(findings_in("product_right").empty());
  CHECK(findings_in("product_spare_rows").empty());
  expect("product_diverged", FindingKind::barrier_divergence, "has taken another path");
  expect("product_returned", FindingKind::barrier_divergence, "has already returned");
  expect("product_by_lane", FindingKind::bad_shuffle, "the same pointer");
  expect("product_odd_stride", FindingKind::misaligned, "must be a multiple of 8");
  expect("product_odd_start", FindingKind::misaligned, "starts 16 bytes past");
  expect("product_too_low", FindingKind::out_of_bounds, "reads tile[");
  expect("product_no_fill", FindingKind::uninitialized_read, "ends up in out");
  expect("product_short_k", FindingKind::uninitialized_read, "Nothing has written tile[");
  expect("product_no_sync", FindingKind::race, "__syncthreads()");
}

TEST_CASE("a load is hidden only if it is under way during a product, however it is waited for") {
  const auto program = program_of(Build::optimised, "pipelines.cu");
  for (const std::string way : {"by_groups", "by_barriers", "by_pipeline"}) {
    INFO(way);
    const Counters at_once = totals_of(program, way + "_0");
    CHECK(at_once.async_copy_bytes == 2048);
    CHECK(at_once.hidden_load_bytes == 0);
    CHECK(totals_of(program, way + "_1").hidden_load_bytes == 1536);  // All but the first tile.
  }
  CHECK(totals_of(program, "producer_warp").hidden_load_bytes == 2048);
}

TEST_CASE("tensor-core work and asynchronous copies are counted") {
  const auto program = program_of(Build::optimised);
  const Counters copy = totals_of(program, "copy_sound");
  CHECK(copy.async_copy_bytes == 2048);
  CHECK(copy.hidden_load_bytes == 0);
  CHECK(copy.global_load_bytes == 2048);
  CHECK(copy.global_load_sectors == 64);
  CHECK(copy.shared_store_wavefronts == 16);

  const Counters product = totals_of(program, "product_right");
  CHECK(product.tensor_instructions == 2);
  CHECK(product.tensor_flops == 16384);
  CHECK(product.flops == product.tensor_flops);
  CHECK(product.matrix_load_bytes == 2048);
  // In each warp: rows of 128 bytes all fall on the same banks, padded ones do not, and one result.
  CHECK(product.shared_load_wavefronts == std::uint64_t{2} * (32 + 4 + 1));
}

}  // namespace
}  // namespace labrun::test
