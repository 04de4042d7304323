// `ptx`, `export`, `device` and `roofline` through the real binary, and the use of outside tools.
#include <cstdlib>

#include "compile/listing.h"
#include "execute/tool.h"
#include "export/nsight.h"
#include "framework/catch.h"
#include "framework/tiny_course.h"

using namespace labrun;
using test::says;

namespace {

struct Student : test::TinyCourse {
  TemporaryFolder here;

  ToolRun run(std::vector<std::string> words) const {
    words.insert(words.end(), {"--course", root.string(), "--backend", "sim"});
    return here.run(LABRUN_PROGRAM, words);
  }
};

// While it lives, the tools that it installs come first on the PATH.
struct FakeTools {
  test::ScratchFolder folder;
  std::string path = std::getenv("PATH");

  FakeTools() { setenv("PATH", (folder.path().string() + ":" + path).c_str(), 1); }
  ~FakeTools() { setenv("PATH", path.c_str(), 1); }

  void install(const std::string& name, const std::string& script) const {
    permissions(folder.write(name, "#!/bin/sh\n" + script), std::filesystem::perms::owner_all);
  }
};

}  // namespace

TEST_CASE_METHOD(Student, "ptx puts an instruction beside the line of the student's that made it") {
  write_file(here.folder() / "half.cuh", "__device__ float half(float x) { return x / 2; }\n");
  write_file(here.folder() / "any.cu",
             "#include \"half.cuh\"\r\n__global__ void k(float* x) {\r\n"
             "  atomicAdd(x,\r\n half(x[1]));\r\n}\r\n");
  const ToolRun listed = run({"ptx", "any.cu"});
  CHECK(listed.succeeded);
  const auto line_with = [&text = listed.output](const std::string& part) {
    const std::size_t start = text.rfind('\n', text.find(part));
    return text.substr(start, text.find(part) - start);
  };
  CHECK_THAT(line_with(".global.add"), says("3 atomicAdd(x,"));
  CHECK_THAT(line_with("mul.f32"), says("1 (half.cuh)"));

  write_file(here.folder() / "any.cu", "__global__ void k() { oops; }\n");
  CHECK_THAT(run({"ptx", "any.cu"}).output, says("any.cu does not compile"));
}

TEST_CASE("SASS from the toolkit's headers is put down to its caller") {
  const Listing listing = list_sass(
      ".text.k:\n"
      "\t//## File \"/cuda/atomic.h\", line 84 inlined at \"/student/submission.cu\", line 26\n"
      "\t//## File \"/student/submission.cu\", line 26\n"
      "   /*0450*/   @P0 REDG.E.ADD R2, R5 ;\n"
      "   /*0460*/   NOP;\n");
  REQUIRE(listing.at(0).passages.size() == 1);
  CHECK(listing[0].passages[0].source.line == 26);
  CHECK(listing[0].passages[0].instructions == std::vector<std::string>{"@P0 REDG.E.ADD R2, R5;"});
}

TEST_CASE_METHOD(Student, "an export replaces nothing unasked, and never its own source") {
  CHECK(run({"export", "lab1/copy"}).succeeded);
  CHECK(run({"export", "lab1/copy"}).succeeded);
  CHECK_THAT(run({"export", "lab1/copy", "--size", "n=5"}).output, says("Add --force"));
  CHECK(run({"export", "lab1/copy", "--size", "n=5", "--force"}).succeeded);
  CHECK_THAT(read_file(here.folder() / "copy_standalone.cu"), says("\"n=5\""));
  const std::string source = (root / "labs/lab1/copy.cu").string();
  CHECK_THAT(run({"export", source, "--force", "--out", source}).output, says("file to export"));
}

TEST_CASE_METHOD(Student, "only a correct file becomes a package") {
  edit("labs/lab1/copy.cu", "in[i];", "2 * in[i];");
  const ToolRun refused = run({"export", "--torch", "lab1/copy"});
  CHECK_FALSE(refused.succeeded);
  CHECK_THAT(refused.output, says("not correct yet"));
  CHECK_FALSE(exists(here.folder() / "copy_torch"));
}

TEST_CASE_METHOD(Student, "with no GPU and no recordings, the roofline is the data sheet's") {
  CHECK_THAT(run({"roofline"}).output,
             says("989 TFLOP/s    the limit above 295") && says("No kernel"));
  CHECK_THAT(run({"roofline", "lab1/cpy"}).output, says("Did you mean"));
  CHECK_THAT(run({"device", "--json"}).output, says("\"sms\": 132"));
}

TEST_CASE_METHOD(FakeTools, "what stops Nsight Compute is named") {
  const auto profile = [] { return profile_with_ncu("", {}, [](const std::string&) {}); };
  install("ncu", "echo '==ERROR== ERR_NVGPUCTRPERM - no permission'; exit 1");
  install("nvcc", "echo 'no host compiler'; exit 1");
  CHECK_THROWS_WITH(profile(), says("nvcc cannot build") && says("no host compiler"));
  install("nvcc", "");
  CHECK_THROWS_WITH(profile(), says("only administrators"));
  install("ncu", "echo \"$@\"");
  CHECK_THAT(profile(), says("--clock-control none"));
}
