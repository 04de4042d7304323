// What a grader can require: shapes that divide, and a GPU of some architecture.
#include "framework/catch.h"
#include "model/architecture.h"
#include "model/cards.h"
#include "student.h"

namespace labrun::test {

TEST_CASE("an architecture suits later GPUs too, unless it is exact") {
  const DeviceProperties& hopper = course_card();
  REQUIRE(hopper.architecture() == 90);
  CHECK(Architecture().suits(hopper));
  CHECK(Architecture{80}.suits(hopper));
  CHECK(Architecture{90, true}.suits(hopper));
  CHECK_FALSE(Architecture{80, true}.suits(hopper));
  CHECK_FALSE(Architecture{100}.suits(hopper));
}

TEST_CASE_METHOD(Student, "a divisibility rule binds the grader's cases and --size") {
  const auto check_size = [&](const std::string& size) {
    return check("../course/solutions/lab1/copy.cu --json --size " + size);
  };
  edit("graders/copy.yaml", "type: int}", "type: int, multiple_of: 4}");
  CHECK_THAT(check_size("n=8").output, says("copy.yaml:6: n: n cannot be 1"));
  edit("graders/copy.yaml", "{n: 1}", "{n: 4}");
  CHECK(check_size("n=8").status == 0);
  CHECK_THAT(check_size("n=6").output, says("promises a multiple of 4"));
}

TEST_CASE_METHOD(Student,
                 "an exercise for the GPU alone is compiled, and not failed, without one") {
  edit("graders/copy.yaml", "baseline:", "architecture: 90a\ngpu_only: true\nbaseline:");
  CHECK_THAT(check("lab1/copy.cu --json").output, says("evidence needs the simulator"));
  edit("course.yaml", "evidence:\n              global_store_sector_ratio: {at_most: 1.1}", "");

  const Outcome outcome = check("lab1/copy.cu --json");
  CHECK(outcome.json().at("results").at(0).at("verdict") == "error");
  CHECK_THAT(outcome.output, says("needs a GPU of compute capability 9.0."));

  edit("labs/lab1/copy.md", "\n", "\n\n## Hint 1\n\nOne.\n\n## Hint 2\n\nTwo.\n");
  // Each lower rung needs a solution of its own.
  for (const std::string rung : {"correct", "coalesced"}) {
    std::filesystem::copy(root / "solutions/lab1/copy.cu",
                          root / ("solutions/lab1/copy." + rung + ".cu"));
  }
  const Outcome verified = run("verify lab1/copy --backend sim");
  CHECK(verified.status == 0);
  CHECK_THAT(verified.output, says("solutions/lab1/copy.cu compiles, but was not run"));

  edit("labs/lab1/copy.cu", "void solve", "vid solve");
  CHECK(check("lab1/copy.cu").status == 1);
  CHECK(run("verify lab1/copy --backend sim").status == 1);
}

}  // namespace labrun::test
