#include <random>

#include "compile/compiler.h"
#include "compile/outlined_file.h"
#include "compile/preprocessing.h"
#include "framework/catch.h"
#include "framework/source_cases.h"

namespace labrun::test {
namespace {

const std::string signature = "void solve(const float* a, const float* b, float* c, int n)";

Compilation compile_source(const Source& source) {
  return compile({.source = source, .signature = signature});
}

TEST_CASE("what nvcc rejects is rejected at its line") {
  for (const SourceCase& one : source_cases("rejected.cu")) {
    INFO(one.name);
    const Compilation compilation = compile_source({.text = one.text});
    CHECK_FALSE(compilation.ok());
    if (!compilation.ok()) {
      CHECK(compilation.findings[0].kind == FindingKind::compile_error);
      CHECK(compilation.findings[0].where.line == one.marked_line);
      CHECK_THAT(compilation.findings[0].message, says(one.marked_text));
    }
  }
}

TEST_CASE("a kernel may not reach a host function through one for both sides") {
  const std::string mark = GENERATE(as<std::string>(), "constexpr", "__host__ __device__");
  const Compilation compilation =
      compile_source({.text = "int slow(int x) { return x; }\n" + mark +
                              " int pick(int x) { return x < 0 ? slow(x) : x; }\n"
                              "__global__ void k(int* p) { *p = pick(*p); }\n" +
                              signature + "{}"});
  REQUIRE(compilation.findings.size() == 1);
  CHECK(compilation.findings[0].where.line == 2);
}

TEST_CASE("the rules hold in the student's own headers") {
  const Compilation compilation = compile_source(
      {.text =
           "#include \"sum.cuh\"\n__global__ void k(int* p) { *p = sum(*p); }\n" + signature + "{}",
       .headers = {
           {"sum.cuh",
            "#ifndef SUM\n#define SUM\n#include <cstdio>\nFILE* log() { return tmpfile(); }\n"
            "inline int sum(int x) { return x; }\n#endif\n"}}});
  REQUIRE(compilation.findings.size() == 1);
  CHECK(compilation.findings[0].where == SourceLine{2, 34, ""});
  CHECK_THAT(compilation.findings[0].message, says("line 5 of sum.cuh"));
}

TEST_CASE("a library that would do the exercise is refused wherever solve reaches it") {
  using Row = std::pair<std::string, std::string>;
  const auto [source, library] = GENERATE(
      Row{"#include <cublas_v2.h>\nvoid work(int n) { if (n > 1e6) { cublasHandle_t h; } }",
          "cuBLAS"},
      Row{"#include <cublas_v2.h>\ncublasHandle_t h; void work(int) { (void)h; }", "cuBLAS"},
      Row{"#include <cublas_v2.h>\nvoid work(int) { tmpfile();\ncublasCreate(0); }", "cuBLAS"},
      Row{"#include <thrust/sort.h>\nvoid work(int n) { thrust::sort(&n, &n); }\nint main() {}",
          "Thrust"},
      Row{"#include <thrust/sort.h>\nvoid work(int n) { assert(thrust::is_sorted(&n, &n)); }",
          "Thrust"},
      Row{"#include <thrust/sort.h>\nstruct Base { virtual void run() {} };\n"
          "struct Sort : Base { void run() override { thrust::sort(0, 0); } };\n"
          "void work(int) { Base* base = new Sort; base->run(); }",
          "Thrust"});
  INFO(source);
  const Compilation compilation =
      compile_source({.text = source + "\n" + signature + "{ work(n); }"});
  REQUIRE_FALSE(compilation.ok());
  CHECK_THAT(compilation.findings[0].message, says("does not offer " + library));
}

TEST_CASE("a likely mistake that compiles gets advice") {
  using Row = std::pair<std::string, std::string>;
  const auto [source, message] = GENERATE(
      Row{"__device__ int f(int x) { if (x) { return 1; } }", "`f` can reach its end"},
      Row{"__global__ void k(float* p) { float sum; *p = sum + 1; }", "`sum` is used here before"},
      Row{"__global__ void k(int* p) { if (*p = 0) { p[1] = 1; } }", "write =="},
      Row{"__global__ void k(int* p) { *p /= 0; }", "divides by zero"},
      Row{"__global__ void k(float* p) { *p = std::max(*p, 0.0f); }", "no std:: before"},
      Row{"__global__ void k(int* p) { *p = fmax(*p / 4.0f, 1); }", "This `fmax` is for the host"},
      Row{"__global__ void k(int* p) { *p = std::numeric_limits<int>::max(); }", "INT_MAX"},
      Row{"constexpr int f(int x) { return x; } __global__ void k(int* p) { *p = f(*p); }",
          "--expt-relaxed-constexpr"},
      Row{"__constant__ int size; void f() { size = 4; }", "cudaMemcpyToSymbol"},
      Row{"__global__ void k(float* p) { *p = FLT_MAX; }", "#include <cfloat>"});
  INFO(source);
  const Compilation compilation = compile_source({.text = "\n" + source + "\n" + signature + "{}"});
  REQUIRE(compilation.ok());
  REQUIRE(compilation.advice.size() == 1);
  CHECK(compilation.advice[0].kind == FindingKind::warning);
  CHECK(compilation.advice[0].where.line == 2);
  CHECK_THAT(compilation.advice[0].message, says(message));
}

TEST_CASE("any jumble of tokens has an outline that lies inside it") {
  const std::vector<std::string> pieces{
      "struct", "S",  "{",      "}",        "(",        ")",         ";",        ":",   "<",
      ">",      "=",  ",",      "*",        "f",        "operator",  "template", "[",   "\"C\"",
      "enum",   "\n", "\n#if ", "\n#else ", "\n#endif", "namespace", "public",   "\\\n"};
  std::mt19937 random(1);
  for (int round = 0; round < 5000; ++round) {
    StudentFile file;
    for (auto left = random() % 24; left > 0; --left) {
      file.text += pieces[random() % pieces.size()] + " ";
    }
    INFO(file.text);
    has_balanced_branches(file);
    const OutlinedFile outlined(file, {});
    const bool all_inside = std::ranges::all_of(outlined.declarations, [&](const Declaration& one) {
      return one.first <= one.body && one.body <= one.last && one.last < outlined.tokens.size() &&
             one.name <= one.last;
    });
    REQUIRE(all_inside);
  }
}

}  // namespace
}  // namespace labrun::test
