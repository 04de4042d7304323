// The sizes between a problem's small cases and its timed one, and what is found there.
#include <cmath>

#include "course/course.h"
#include "doubling.h"
#include "execute/size_paths.h"
#include "framework/catch.h"
#include "model/cards.h"

namespace labrun::test {
namespace {

Problem grader(const std::string& name) {
  return load_grader(std::filesystem::path(LABRUN_SOURCE_DIR) / "graders" / (name + ".yaml"));
}

TEST_CASE("larger cases keep the promises that a grader's own cases keep") {
  const Problem tiles = grader("gemm_tiles");
  const std::vector<SizePath> paths = size_paths(tiles);
  REQUIRE(paths.size() == 4);
  for (const SizePath& path : paths) {
    for (const Sizes& sizes : path.steps) {
      CHECK(std::fmod(sizes.at("M"), 128) == 0);
      CHECK(std::fmod(sizes.at("N"), 128) == 0);
      CHECK(std::fmod(sizes.at("K"), 32) == 0);
    }
  }
  CHECK(paths.back().steps.back() == tiles.timed.value_or(Case()).sizes);

  for (const SizePath& path : size_paths(doubling(fixture("doubling.cu")).problem)) {
    for (const Sizes& sizes : path.steps) {
      CHECK(sizes.at("rows") <= sizes.at("cols"));
    }
  }
  CHECK(size_paths(grader("puzzle_guard")).empty());
}

TEST_CASE("the size that a larger case names shows the fault on its own") {
  const std::string samples =
      std::string(LABRUN_SOURCE_DIR) + "/tests/samples/fixtures/lab2/vector_add/";
  const auto [file, size] = GENERATE(std::pair{"fixed_grid_no_loop.cu", 557056},
                                     std::pair{"grid_sized_to_gpu_no_loop.cu", 263171},
                                     std::pair{"blocks_along_y.cu", 1 << 25});
  private_cache();
  CheckRequest request{read_source(samples + file), grader("vector_add")};
  const Finding found = only_error(run_check(request));
  CHECK_THAT(found.message, says("--size n=" + std::to_string(size)));
  request.only_case = Case{{{"n", size}}};
  CHECK(only_error(run_check(request)).kind == found.kind);
}

TEST_CASE("in a sample, host code never reads leftovers from a buffer that has values") {
  CheckRequest request = doubling(fixture("reads_on_the_host.cu"));
  request.problem.timed = case_of(500, 500);
  request.problem.arguments[0].memory = MemoryKind::managed;
  request.problem.arguments[0].role = GENERATE(BufferRole::input, BufferRole::in_out);
  require_correct(run_check(request));
}

}  // namespace
}  // namespace labrun::test
