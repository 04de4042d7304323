#include "compile/compiler.h"

#include <algorithm>
#include <filesystem>
#include <string>

#include "compile/confinement.h"
#include "compile/nvrtc_log.h"
#include "framework/catch.h"
#include "framework/scratch_folder.h"
#include "support/error.h"
#include "support/files.h"

namespace labrun {
namespace {

using test::says;

const std::filesystem::path fixtures = LABRUN_SOURCE_DIR "/tests/compile/fixtures";
const std::string signature = "void solve(const float* a, const float* b, float* c, int n)";
const std::string empty_solve = signature + " {}\n";

Compilation compile_text(const std::string& text, Build build = Build::checked) {
  return compile({.source = {.text = text}, .build = build, .signature = signature});
}

Compilation compile_file(const std::filesystem::path& path, Build build = Build::checked) {
  return compile({.source = read_source(path), .build = build});
}

std::string messages_of(const Compilation& compilation) {
  std::string messages;
  for (const Finding& finding : compilation.findings) {
    messages += std::to_string(finding.where.line) + ": " + finding.message + "\n";
  }
  return messages;
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = text.find(from); at != std::string::npos;
       at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

TEST_CASE("files written for nvcc compile unchanged, with the same kernels in both builds") {
  for (const auto& entry : std::filesystem::directory_iterator(fixtures / "tutorials")) {
    INFO(entry.path());
    const Compilation checked = compile_text(read_file(entry.path()));
    const Compilation optimised = compile_text(read_file(entry.path()), Build::optimised);
    INFO(messages_of(checked) + messages_of(optimised));
    CHECK(checked.ok());
    CHECK(optimised.ok());
    CHECK_THAT(checked.solve, says("solve"));
    CHECK_FALSE(optimised.cubin.empty());
    for (const KernelResources& kernel : optimised.kernels) {
      CHECK(checked.ptx.find(".entry " + kernel.kernel + "(") != std::string::npos);
    }
  }
}

TEST_CASE("the toolkit's libraries compile beside the prelude") {
  for (const auto& entry : std::filesystem::directory_iterator(fixtures / "libraries")) {
    INFO(entry.path());
    const Compilation compilation = compile_file(entry.path(), Build::optimised);
    INFO(messages_of(compilation));
    CHECK(compilation.ok());
    CHECK(compilation.kernels.size() == 1);
  }
}

TEST_CASE("an optimised build reports what each kernel needs") {
  const Compilation compilation = compile_text(
      "__global__ void k(int* p) { __shared__ int s[100]; volatile int own[500];\n"
      "  own[p[0]] = 1; s[p[1]] = own[p[2]]; __syncthreads(); *p = s[0]; }\n" +
          empty_solve,
      Build::optimised);
  REQUIRE(compilation.kernels.size() == 1);
  CHECK(compilation.kernels[0].kernel == "_Z1kPi");
  CHECK(compilation.kernels[0].static_shared_bytes == 400);
  CHECK(compilation.kernels[0].stack_bytes >= 2000);
  CHECK(compilation.kernels[0].registers > 0);
}

TEST_CASE("only a source that needs it gets the architecture's own target") {
  const std::string kernel = "__global__ void k() { asm(\"wgmma.fence.sync.aligned;\"); }\n";
  CHECK_THAT(compile_text(kernel + empty_solve, Build::optimised).ptx, says(".target sm_90a"));
  CHECK_THAT(compile_text("// wgmma.fence\n" + empty_solve, Build::optimised).ptx, !says("sm_90a"));
}

TEST_CASE("wgmma that the assembler runs one at a time gets advice") {
  const Compilation serial = compile_file(fixtures / "cleared_sums.cu", Build::optimised);
  REQUIRE(serial.ok());
  REQUIRE(serial.advice.size() == 1);
  CHECK(serial.advice[0].kind == FindingKind::serial_wgmma);
  CHECK(serial.advice[0].where.line == 2);
  CHECK_THAT(serial.advice[0].message, says("`multiply`") && says("do not even clear them"));

  const std::vector<SerialWgmma> crowded = serial_wgmma_in(
      "ptxas info    : (C7512) Potential Performance Loss: wgmma.mma_async instructions are "
      "serialized due to insufficient register resources for the function '_Z1kv'\n");
  REQUIRE(crowded.size() == 1);
  CHECK(crowded[0].kernel == "_Z1kv");
  CHECK(crowded[0].cause == "insufficient register resources");
}

TEST_CASE("an error names the student's line and column, and its cause") {
  struct Mistake {
    std::string source;
    int line;
    int column;
    std::string message;
  };
  const auto mistake = GENERATE(
      Mistake{"void f() {\n\t/* \u00e9 */ int x = y;\n}", 2, 18, "\"y\" is undefined"},
      Mistake{"void f(int x) {\n  x = 1  // one\n\n}", 2, 8, "semicolon is missing"},
      Mistake{"void f() {\n  if (1) {\n}", 1, 10, "never closed"},
      Mistake{"\n/* open", 2, 1, "End it with */"},
      Mistake{"#line 40 \"other.cu\"\nint x = y;", 2, 9, "is undefined"},
      Mistake{"__global__ void k(int n) { float x[n]; }", 1, 36, "known when the file is compiled"},
      Mistake{"void f() {\n\u00a0 int x;\n}", 2, 1, "no-break space"},
      Mistake{"void f() {\n\xa0 int x;\n}", 2, 1, "no-break space"},
      Mistake{"void f() { printf(\u201chi\u201d); }", 1, 19, "curly quote"},
      Mistake{"void f() { printf(\x93hi\x94); }", 1, 19, "curly quote"},
      Mistake{"__global__ void k() {}\nvoid f(cudaStream_t s) { k<<<1, 1, s>>>(); }", 2, 36,
              "takes its stream fourth"},
      Mistake{"void f(cudaMemLocation to) { cudaMemPrefetchAsync(0, 4, to); }", 1, 0,
              "come the flags"},
      Mistake{"void f() { cudaGraphMake(0, 0); }", 1, 12, "`cudaGraphMake` is neither"},
      Mistake{"\n#include \"/etc/hostname\"", 2, 10, "leads out of the file's folder"},
      Mistake{"\n#include \"../solution.cu\"", 2, 10, "leads out of the file's folder"},
      Mistake{"\n#include <windows.h>", 2, 21, "no header \"windows.h\""},
      Mistake{"\n__global__ void k(int* p) { __shared__ int s[20000]; s[*p] = 1; *p = s[0]; }", 2,
              17, "take 80000 bytes"},
      Mistake{"__global__ void k() {\n  asm(\"nonsense;\");\n}", 2, 0, "ptxas"},
      Mistake{"__global__ void k(int* p) {\n  *p = rand();\n}", 2, 0, "A kernel calls `rand`"},
      Mistake{"__global__ void k() {}\n__global__ void outer() {\n  k<<<1, 1>>>();\n}", 3, 0,
              "dynamic parallelism"});
  INFO(mistake.source);
  const Compilation compilation =
      compile_text(mistake.source + "\n" + empty_solve, Build::optimised);
  REQUIRE_FALSE(compilation.ok());
  const Finding& finding = compilation.findings[0];
  CHECK(finding.kind == FindingKind::compile_error);
  CHECK(finding.where.line == mistake.line);
  CHECK(finding.where.column == mistake.column);
  CHECK_THAT(finding.message, says(mistake.message));
}

TEST_CASE("a flood of errors is cut short") {
  std::string source;
  for (int i = 0; i < 50; ++i) {
    source += replaced("int x# = y#;\n", "#", std::to_string(i));
  }
  CHECK(compile_text(source).findings.size() == 5);
}

TEST_CASE("a wrong solve is told what is expected and what it is") {
  using Row = std::pair<std::string, std::string>;
  const auto [source, message] = GENERATE(
      Row{"", "no function `solve`"}, Row{"__global__ " + empty_solve, "is not a kernel"},
      Row{"static " + empty_solve, "cannot be `static`"}, Row{signature + ";", "has no body"},
      Row{"namespace mine { " + empty_solve + "}", "outside any namespace"},
      Row{replaced(empty_solve, "solve", "Solve"), "small letters"},
      Row{"extern \"C\" void solve(int n,\n  float* c) {}",
          "has `extern \"C\" void solve(int n, float* c)`"},
      Row{replaced(empty_solve, "int n", "size_t n"), "size_t n)`"},
      Row{"void solve() {}\n" + empty_solve, "has a `solve` too"});
  INFO(source);
  const Compilation compilation = compile_text(source);
  REQUIRE(compilation.findings.size() == 1);
  CHECK_THAT(compilation.findings[0].message, says(signature) && says(message));
}

TEST_CASE("solve is host code") {
  CHECK_THAT(messages_of(compile_text("__device__ " + empty_solve)), says("1: `solve` runs on"));
}

TEST_CASE("however a file is saved, it compiles to the same code") {
  const std::string clean =
      "// cafe\n#define ONE \\\n  1\n__global__ void k(int* p) { *p = ONE; }\n" + empty_solve;
  const std::string expected = compile_text(clean, Build::optimised).ptx;
  CHECK_THAT(expected, !says("labrun"));  // The prelude leaves no trace.
  REQUIRE_THAT(expected, says(".entry"));
  const test::ScratchFolder folder;
  for (const std::string& saved :
       {"\ufeff" + clean, replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"),
        replaced(clean, "cafe", "caf\u00e9 \u201cx\u201d"), replaced(clean, "cafe", "caf\xe9")}) {
    CHECK(compile_file(folder.write("m\u00fcller/my \"file\".cu", saved), Build::optimised).ptx ==
          expected);
  }
}

TEST_CASE("what is no source, or is too large, is refused by name") {
  using namespace std::string_literals;
  CHECK_THAT(messages_of(compile_text("\xff\xfei\0n\0t\0"s)), says("UTF-16"));
  CHECK_THAT(messages_of(compile_text("i\0n\0t\0"s)), says("UTF-16"));
  CHECK_THAT(messages_of(compile_text("PK\3\4\0\0"s)), says("not plain text"));
  CHECK_THAT(messages_of(compile_text(std::string(max_source_bytes + 1, ' '))), says("1024 KiB"));
  CHECK_THROWS_AS(read_source(fixtures), Error);
  CHECK_THROWS_WITH(read_source(fixtures / "absent.cu"), says("absent.cu"));
}

TEST_CASE("the student's own headers are found beside the file") {
  const test::ScratchFolder folder;
  folder.write(
      "tile.cuh",
      "\ufeff#pragma once\r\n#include \"./size.h\"\r\n__global__ void k(int* p) { *p = size; }");
  folder.write("size.h", "constexpr int size = 32;");
  folder.write("unrelated.h", "");
  const auto path = folder.write("a.cu", "#include \"tile.cuh\"\n#include \"tile.cuh\"\n");

  const Compilation compilation = compile_file(path);
  INFO(messages_of(compilation));
  CHECK(compilation.ok());
  CHECK(compilation.student_files ==
        std::vector<std::string>{"student/submission.cu", "student/tile.cuh", "student/size.h"});
  CHECK(compilation.ptx.find("\"/student/tile.cuh\"") != std::string::npos);

  folder.write("size.h", "\nconstexpr int size = oops;");
  CHECK(compile_file(path).findings.at(0).where == SourceLine{2, 22, "size.h"});
}

TEST_CASE("a source can read no other file") {
  if (!can_confine()) {
    test::skip("this kernel has no Landlock");
    return;
  }
  const test::ScratchFolder folder;
  const auto secret = folder.write("secret.h", "constexpr int answer = 42;\n");
  const auto broken = folder.write("broken.h", "int x = classified;\n");
  folder.write("student/a.cu", "");
  std::filesystem::create_symlink(secret, folder.path() / "student/link.h");

  for (const std::filesystem::path& target : {secret, broken}) {
    for (const std::string source :
         {"#include \"PATH\"", "#include <../../../../../../../../PATH>",
          "#define NAME \"PATH\"\n#include NAME", "#inc\\\nlude \"PATH\"", "%:include \"PATH\"",
          "#include \"link.h\"", "#define NAME \"PATH\"\nint x[] = {\n#embed NAME\n};",
          "%:line 1 \"PATH\"\nauto f = [](auto x) { x.y; };\nvoid g() { f(1); }"}) {
      INFO(source);
      const Compilation compilation =
          compile_file(folder.write("student/a.cu", replaced(source, "PATH", target.string())));
      CHECK_FALSE(compilation.ok());
      CHECK_THAT(messages_of(compilation), !says("classified"));
    }
  }
  const std::string probe = "#define NAME \"PATH\"\n#if __has_include(NAME)\n#error seen\n#endif\n";
  CHECK_THAT(messages_of(compile_text(replaced(probe, "PATH", secret.string()) + empty_solve)),
             !says("seen"));
  CHECK_THAT(read_file(secret), says("42"));  // The caller itself stays free.
}

}  // namespace
}  // namespace labrun
