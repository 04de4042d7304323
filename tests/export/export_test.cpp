// Bundling a source, and the stand-alone program as nvcc builds it and a GPU runs it.
#include "course/course.h"
#include "execute/card_queries.h"
#include "execute/tool.h"
#include "export/bundle.h"
#include "export/nsight.h"
#include "export/package.h"
#include "export/standalone.h"
#include "framework/catch.h"
#include "support/files.h"

using namespace labrun;
using test::says;

namespace {

const std::filesystem::path fixtures = LABRUN_SOURCE_DIR "/tests/export/fixtures";

Problem every_kind() {
  return load_grader(fixtures / "every_kind.yaml");
}

// nvcc also needs a host compiler that it knows.
std::optional<std::filesystem::path> working_nvcc() {
  const std::optional<std::filesystem::path> nvcc = find_tool("nvcc");
  const TemporaryFolder bench;
  write_file(bench.folder() / "empty.cu", "");
  return nvcc && bench.run(*nvcc, {"-ptx", "empty.cu"}).succeeded ? nvcc : std::nullopt;
}

void build(const TemporaryFolder& bench, const std::filesystem::path& nvcc, const Source& source) {
  const Problem problem = every_kind();
  write_file(bench.folder() / "program.cu", standalone_program(source, problem, problem.round, 7));
  std::vector<std::string> words = nvcc_options();
  words.insert(words.end(), {"-arch=sm_80", "program.cu", "-o", "program"});
  const ToolRun built = bench.run(nvcc, words);
  INFO(built.output);
  REQUIRE(built.succeeded);
}

}  // namespace

TEST_CASE("a bundle holds the student's headers, however the files were saved") {
  const Source source{
      "k.cu",
      "\xef\xbb\xbf#include \"a.cuh\"\r\n#include <cstdio>\r\n// #include \"a.cuh\"\r\n",
      {{"a.cuh", "#pragma once\r#define A 1"}}};
  const Bundle bundled = bundle(source);
  CHECK(
      bundled.code ==
      "// From \"a.cuh\":\n#ifndef LABRUN_HEADER_1\n#define LABRUN_HEADER_1\n#define A 1\n#endif\n"
      "\n#include <cstdio>\n// #include \"a.cuh\"\n\n");
  CHECK(bundled.includes == "#include <cstdio>\n");
  CHECK_THAT(bundled.undefs, says("#undef A\n"));
  CHECK_THROWS_WITH(bundle({"k.cu", "#include NAME\n"}), says("in place of the macro"));
}

TEST_CASE("a gap in the student's own text is left alone") {
  const Problem problem = every_kind();
  CHECK_THAT(standalone_program({"k.cu", "// @reference\n"}, problem, problem.round, 1),
             says("leftover_main\n// @reference\n"));
}

TEST_CASE("a package is refused for arguments outside the GPU's memory") {
  CHECK_THROWS_WITH(package_files(Framework::torch, "k", {}, every_kind()), says("`halves`"));
  CHECK(python_name("2d-blur") == "_2d_blur");
}

TEST_CASE("Nsight Compute needs a GPU") {
  CHECK_THROWS_WITH(profile_with_ncu("", {.no_gpu = "no driver"}, {}), says("none: no driver."));
}

TEST_CASE("nvcc builds the program for every kind of argument") {
  const std::optional<std::filesystem::path> nvcc = working_nvcc();
  if (!nvcc) {
    return test::skip("nvcc is not installed in full");
  }
  build(TemporaryFolder(), *nvcc, read_source(fixtures / "student.cu"));
}

TEST_CASE("the program tells a right answer from a wrong one", "[gpu]") {
  const std::optional<std::filesystem::path> nvcc = working_nvcc();
  if (!nvcc || !tour_card(std::nullopt).no_gpu.empty()) {
    return test::skip("this needs nvcc and a GPU");
  }
  const bool right = GENERATE(true, false);
  Source source = read_source(fixtures / "student.cu");
  if (!right) {
    source.text.replace(source.text.find("i < n"), 5, "i < n - 1");
  }
  const TemporaryFolder bench;
  build(bench, *nvcc, source);
  const ToolRun run = bench.run(bench.folder() / "program", {});
  CHECK(run.succeeded == right);
  CHECK_THAT(run.output, says(right ? "the median of 15 runs" : "Wrong: total[99]"));
}
