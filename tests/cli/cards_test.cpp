// --card: the GPU that the simulator presents.
#include "framework/catch.h"
#include "student.h"

namespace labrun::test {
namespace {

// Line 8 asks for the shared memory, and line 9 launches.
std::string copy_with(const std::string& statement, int shared_kib) {
  return "__global__ void copy(const float* in, float* out, int n) {\n"
         "  const int i = blockIdx.x * blockDim.x + threadIdx.x;\n  " +
         statement +
         "\n  if (i < n) out[i] = in[i];\n}\n"
         "void solve(const float* in, float* out, int n) {\n  const int bytes = " +
         std::to_string(shared_kib << 10) +
         ";\n  cudaFuncSetAttribute(copy, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);\n"
         "  copy<<<(n + 255) / 256, 256, bytes>>>(in, out, n);\n}\n";
}

TEST_CASE_METHOD(Student,
                 "a launch is held to the limits of the card, which a workspace remembers") {
  REQUIRE(run("init .").status == 0);
  write_file(folder / "lab1/copy.cu", copy_with("", 120));
  const auto result_of = [&](const std::string& options) {
    return check("lab1/copy.cu --json " + options).json().at("results").at(0);
  };
  CHECK(result_of("--card a100").at("verdict") == "passed");
  for (const char* options : {"--card 'RTX 4090'", ""}) {
    const auto result = result_of(options);
    CHECK(result.at("verdict") == "failed");
    CHECK(result.at("device") == "NVIDIA GeForce RTX 4090");
    CHECK(result.at("findings").at(0).at("kind") == "bad_launch");
    CHECK(result.at("findings").at(0).at("line") == 8);
  }
  CHECK_THAT(check("lab1/copy.cu").output, says("simulator as NVIDIA GeForce RTX 4090"));
  CHECK(result_of("--card h100").at("verdict") == "passed");
  CHECK_THAT(result_of("--card k80").at("error").get<std::string>(), says("h100, a100, l4, t4"));

  write_file(folder / ".labrun/card.yaml", "format: 1\ncard: t4\n");
  CHECK(result_of("").at("device") == "Tesla T4");
}

TEST_CASE_METHOD(Student, "a feature that the card lacks is named, and is no fault of the file") {
  REQUIRE(run("init .").status == 0);
  write_file(folder / "lab1/copy.cu", copy_with("n = __reduce_max_sync(~0u, n);", 0));
  const auto result = check("lab1/copy.cu --json --card t4").json().at("results").at(0);
  CHECK(result.at("verdict") == "passed");
  CHECK_THAT(result.at("no_gpu").get<std::string>(), says("Line 3 needs a feature of a later GPU"));
}

}  // namespace
}  // namespace labrun::test
