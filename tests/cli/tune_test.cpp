// labrun tune, and the figures that variants are compared by, through the real binary.
#include "cli/student.h"
#include "framework/catch.h"

using namespace labrun;
using test::Outcome;
using test::says;

namespace {

struct Tuner : test::Student {
  Tuner() {
    write_file(root / "labs/lab1/copy.cu",
               read_file(LABRUN_SOURCE_DIR "/tests/cli/fixtures/tunable_copy.cu"));
  }

  Outcome tune(const std::string& words = "") const {
    return run("tune lab1/copy.cu --backend sim " + words);
  }
};

}  // namespace

TEST_CASE_METHOD(Tuner, "tune sorts the right from the wrong and the illegal, and says why") {
  const Outcome outcome = tune();
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.output, says("6 combinations"));
  CHECK_THAT(outcome.output, says("A block must be whole warps."));
  CHECK_THAT(outcome.output, says("      threads=48, STEP=2\n      threads=48, STEP=1\n"));
  CHECK_THAT(outcome.output, says("No GPU was used, so these are not ranked by speed"));
  CHECK(points() == 0);

  const nlohmann::json tuning = tune("--json").json();
  CHECK(tuning.at("ranked") == false);
  std::vector<std::string> fates;
  for (const nlohmann::json& candidate : tuning.at("candidates")) {
    fates.push_back(candidate.at("fate"));
  }
  CHECK(fates ==
        std::vector<std::string>{"right", "wrong", "illegal", "illegal", "illegal", "illegal"});
  CHECK(tuning.at("candidates").at(0).at("values") == nlohmann::json{"128", "1"});
  CHECK(tuning.at("candidates").at(0).at("as_written") == true);
}

TEST_CASE_METHOD(Tuner, "tune reads headers and loosely typed lists") {
  write_file(
      root / "labs/lab1/sizes.cuh",
      "\xEF\xBB\xBF// int old = 1;  // tune: 1, 2\r\nconst int threads=2 * 16;//Tune : 64;64 \r\n");
  edit("labs/lab1/copy.cu", "constexpr int threads = 128;  // tune: 48, 128, 2048",
       "#include \"sizes.cuh\"");
  edit("labs/lab1/copy.cu", "tune: 2, 1", "tune: 2");
  const Outcome outcome = tune("--json");
  CHECK(outcome.status == 1);
  REQUIRE(outcome.json().at("candidates").size() == 1);
  CHECK(outcome.json().at("candidates").at(0).at("values") == nlohmann::json{"2", "64"});
  CHECK(outcome.json().at("candidates").at(0).at("fate") == "wrong");
}

TEST_CASE_METHOD(Tuner, "tune refuses what it cannot sweep") {
  const auto refusal = [&](const std::string& text) {
    write_file(root / "labs/lab1/copy.cu", text);
    const Outcome outcome = tune("--json");
    CHECK(outcome.status == 2);
    return outcome.json().at("error").get<std::string>();
  };
  CHECK_THAT(refusal("int a = 1;"), says("declares nothing to tune"));
  CHECK_THAT(refusal("\nint a = 1; // tune: 1-4"), says("line 2: '1-4' is not a whole number"));
  CHECK_THAT(refusal("int a = 1; // tune:"), says("lists no values"));
  CHECK_THAT(refusal("int a = 1, b = 2; // tune: 4"), says("must follow one constant"));
  CHECK_THAT(refusal("// tune: 4"), says("must follow one constant"));
  const std::string nine = "int a = 1; // tune: 1 2 3 4 5 6 7 8 9\n";
  CHECK_THAT(refusal(nine + nine + nine), says("729 combinations, but the limit is 512"));
}

TEST_CASE_METHOD(Tuner, "a grader's figures are measured, and kept for the score") {
  CHECK(check("lab1/copy.cu --json").json().at("results").at(0).at("figures").is_null());
  edit("graders/copy.yaml", "role: output", "role: output, tolerance: {relative: 0.5}");
  edit("graders/copy.yaml", "bytes:", "figures: true\nbytes:");
  edit("labs/lab1/copy.cu", "in[i];", "1.25f * in[i];");
  edit("labs/lab1/copy.cu", "  copy<<<", "void* spare; cudaMalloc(&spare, 1000); copy<<<");
  CHECK_THAT(check("lab1/copy.cu").output,
             says("footprint 17.4 kB · relative error 2.5e-01, with n=2048"));
  const nlohmann::json kept =
      run("score --json").json().at("labs").at(0).at("exercises").at(0).at("figures");
  CHECK(kept.at("footprint_bytes") == 2 * 4 * 2048 + 1000);
  CHECK(kept.at("bytes_per_second").is_null());
}

TEST_CASE_METHOD(Tuner, "a cuBLAS baseline needs matrices that fit together") {
  edit("graders/copy.yaml", "baseline: memcpy", "baseline: cublas\nproducts: [[in, in, out]]");
  const auto error = [&] { return check("lab1/copy.cu --json").output; };
  CHECK_THAT(error(), says("each with a shape of two sizes"));
  edit("graders/copy.yaml", "shape: [n]", "shape: [n, 2]");
  edit("graders/copy.yaml", "shape: [n]", "shape: [n, 3]");
  CHECK_THAT(error(), says("then [K, N] or [N, K]"));
}
