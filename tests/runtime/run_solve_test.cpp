#include <bit>
#include <filesystem>
#include <string>

#include "framework/catch.h"
#include "framework/source_cases.h"
#include "model/cards.h"
#include "solve_runs.h"
#include "support/error.h"
#include "support/files.h"

namespace labrun::test {
namespace {

TEST_CASE("files written for nvcc give the right sums") {
  for (const auto& entry :
       std::filesystem::directory_iterator(LABRUN_SOURCE_DIR "/tests/compile/fixtures/tutorials")) {
    INFO(entry.path());
    const Ran ran = run_source(read_file(entry.path()));
    INFO(ran.messages);
    CHECK(ran.findings.empty());
    CHECK(ran.finished);
    CHECK(ran.sums[1] == 2);
    CHECK(ran.sums[count - 1] == 2 * (count - 1));
    CHECK(ran.plan.untimeable.empty() == (entry.path().stem() != "host_buffers"));
  }
}

TEST_CASE("host code means what it does under nvcc") {
  for (const SourceCase& one : source_cases("accepted.cu")) {
    DYNAMIC_SECTION(one.name) {
      const Ran ran = run_source(one.text);
      INFO(ran.messages);
      CHECK(ran.findings.empty());
      CHECK(ran.sums[count - 1] == 2 * (count - 1));
    }
  }
}

TEST_CASE("what labrun lacks is named, and not held against the file") {
  for (const SourceCase& one : source_cases("unjudged.cu")) {
    DYNAMIC_SECTION(one.name) {
      CHECK_THROWS_WITH(run_source(one.text), says(one.marked_text) && says("labrun"));
    }
  }
}

TEST_CASE("a launch is recorded with its shape, its arguments and its line") {
  const Ran ran = run_body(
      "printf(\"%d %s\", n, cudaGetErrorString(cudaGetLastError()));\nset<<<dim3(1, 2), 3, "
      "16>>>(c, 1.5f);");
  REQUIRE(ran.plan.steps.size() == 1);
  const auto& launch = std::get<Launch>(ran.plan.steps[0].action);
  CHECK(launch.kernel == "_Z3setPff");
  CHECK(launch.grid == Dim3{1, 2, 1});
  CHECK(launch.block == Dim3{3, 1, 1});
  CHECK(launch.dynamic_shared_bytes == 16);
  CHECK(ran.plan.steps[0].where.line == 3);
  CHECK(ran.sums[0] == 1.5F);
  CHECK(ran.printed == "100 no error");
}

TEST_CASE("cudaLaunchKernelEx converts its arguments and keeps its attributes") {
  const Ran ran = run_body(
      "cudaLaunchAttribute one{cudaLaunchAttributeCooperative}; one.val.cooperative = 1;"
      "cudaLaunchConfig_t config{1, 1, 16, nullptr, &one, 1};"
      "cudaLaunchKernelEx(&config, set, c, 7);");
  REQUIRE(ran.plan.steps.size() == 1);
  const auto& launch = std::get<Launch>(ran.plan.steps[0].action);
  CHECK(launch.cooperative);
  CHECK(launch.dynamic_shared_bytes == 16);
  CHECK(launch.argument_offsets == std::vector<std::uint32_t>{0, 8});
  CHECK(ran.sums[0] == 7);
}

TEST_CASE("steps follow what streams, events and synchronisation put first") {
  const Ran ran = run_body(
      "cudaStream_t s, t, apart; cudaStreamCreate(&s); cudaStreamCreate(&t);"
      "cudaStreamCreateWithFlags(&apart, cudaStreamNonBlocking); cudaEvent_t e; "
      "cudaEventCreate(&e);"
      "idle<<<1, 1>>>(); idle<<<1, 1, 0, s>>>(); cudaEventRecord(e, s); idle<<<1, 1, 0, s>>>();"
      "idle<<<1, 1, 0, apart>>>(); idle<<<1, 1, 0, t>>>(); cudaStreamWaitEvent(t, e); idle<<<1, 1, "
      "0, t>>>();"
      "idle<<<1, 1>>>(); cudaStreamSynchronize(apart); idle<<<1, 1>>>();");
  CHECK(dependencies_of(ran.plan) ==
        Dependencies{{}, {0}, {1}, {}, {0}, {1, 4}, {0, 2, 5}, {3, 6}});
}

TEST_CASE("a mistake of solve is found at its line, and ends it") {
  using enum FindingKind;

  const auto mistake = GENERATE(
      Mistake{"idle<<<1, dim3(64, 32)>>>();", bad_launch, "blocks of 64 × 32 threads"},
      Mistake{"idle<<<n / 256, 256>>>(); assert(cudaGetLastError() == cudaSuccess);", bad_launch,
              "grid of 0 blocks"},
      Mistake{"idle<<<-n, 256>>>();", bad_launch, "grid of -100 blocks"},
      Mistake{"cudaFuncSetAttribute(idle, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20); "
              "idle<<<1, 1, 1 << 20>>>();",
              bad_launch, "Use smaller tiles"},
      Mistake{"idle<<<dim3(1, 70000), 1>>>();", bad_launch, "at most 65535"},
      Mistake{"idle<<<1, 1, 50000>>>();", bad_launch, "limit is 49152"},
      Mistake{"bounded<<<1, 128>>>();", bad_launch, "promises at most 64"},
      Mistake{"hungry<<<1, 512>>>();", bad_launch, "at most 256 threads"},
      Mistake{"cudaLaunchCooperativeKernel(idle, 300, 1024, nullptr);", bad_launch, "only 264"},
      Mistake{"cudaStream_t s; cudaStreamCreate(&s); cudaStreamDestroy(s); idle<<<1, 1, 0, s>>>();",
              bad_launch, "destroyed"},
      Mistake{"c[0] = 0;", host_access, "writes `c` on the host"},
      Mistake{"float x; cudaMemcpy(c, &x, 4, cudaMemcpyDeviceToHost);", host_access,
              "swap the two"},
      Mistake{"cudaMemcpy(c, a, 4, cudaMemcpyHostToDevice);", host_access,
              "Use cudaMemcpyDeviceToDevice"},
      Mistake{"cudaMemcpy(table, a, 4, cudaMemcpyDeviceToDevice);", host_access,
              "cudaMemcpyToSymbol"},
      Mistake{"cudaMemset(&c, 0, 4);", host_access, "no &"},
      Mistake{"float* p = nullptr; cudaMalloc((void**)p, 4);", host_access, "with an &"},
      Mistake{"float* p; cudaMalloc(&p, 4); free(p);", host_access, "Use cudaFree"},
      Mistake{"cudaMemset(c + 1, 0, 4 * n);", out_of_bounds, "400 bytes from byte 4 of `c`"},
      Mistake{"cudaMemcpy(c + 200, a, 8, cudaMemcpyDefault);", out_of_bounds,
              "8 bytes from byte 800"},
      Mistake{"cudaMemcpyToSymbol(table, a, 20, 0, cudaMemcpyDefault);", out_of_bounds, "only 16"},
      Mistake{"float x[2]; cudaMemcpy(x, a, 400, cudaMemcpyDeviceToHost);", out_of_bounds,
              "smaller"},
      Mistake{"float* p = new float[2]; p[2] = 0;", out_of_bounds, "allocated on line 2"},
      Mistake{"float* p; cudaMalloc(&p, 4); cudaFree(p); cudaMemset(p, 0, 4);", out_of_bounds,
              "has freed"},
      Mistake{"float* p; cudaMalloc(&p, 4); cudaFree(p); cudaFree(p);", out_of_bounds, "again"},
      Mistake{"cudaFree(c);", out_of_bounds, "did not allocate"},
      Mistake{"float* p; cudaMalloc(&p, -n);", out_of_bounds, "more than the GPU has"},
      Mistake{"float* p; cudaMallocManaged(&p, 4); set<<<1, 1>>>(p, 1); float x = *p;", race,
              "Wait"},
      Mistake{"exit(EXIT_FAILURE);", assertion, "exit(1)"},
      Mistake{"throw \"no luck\";", assertion, "\"no luck\""},
      Mistake{"for (;;) { idle<<<1, 1>>>(); }", timeout, "launches"},
      Mistake{"for (;;) { float* p; cudaMalloc(&p, 4 << 20); }", timeout, "pieces of memory"});
  check_found(mistake);
}

TEST_CASE("what only a whole program gets is refused, even if solve declares it") {
  const auto run_with = [](const std::string& above, const std::string& body) {
    return run_source(above + signature + " {" + body + "}");
  };
  CHECK_THROWS_WITH(run_with("extern \"C\" cudaError_t cudaGraphCreate(cudaGraph_t*, unsigned);",
                             "cudaGraph_t g; cudaGraphCreate(&g, 0);"),
                    says("`cudaGraphCreate`, which labrun does not offer"));
  CHECK_THROWS_WITH(
      run_with("__global__ void k(float* c) { *c = tex1Dfetch<float>(1, 0); }", "k<<<1, 1>>>(c);"),
      says("only `labrun run` has textures"));
  CHECK_THROWS_WITH(run_with("__global__ void k() { free(malloc(4)); }", "k<<<1, 1>>>();"),
                    says("a call of malloc inside a kernel"));
}

TEST_CASE("a job too large for the back end is not the student's fault") {
  CHECK_THROWS_AS(run_body("float* p; cudaMalloc(&p, 1 << 30); set<<<1, 1>>>(p, 1); cudaFree(p);"),
                  Unsupported);
}

TEST_CASE("a Plan can be timed unless host code did part of the work") {
  const std::string read_back = "float x; cudaMemcpy(&x, a + 3, 4, cudaMemcpyDeviceToHost);";
  const Ran debugging = run_body("set<<<1, 1>>>(c, 1);" + read_back + "printf(\"%g\", x);");
  CHECK(debugging.printed == "3");
  CHECK(debugging.plan.untimeable.empty());

  const Ran finishing = run_body(read_back + "\nset<<<1, 1>>>(c, x);");
  CHECK(finishing.sums[0] == 3);
  CHECK_THAT(finishing.plan.untimeable, says("line 2"));

  const Ran looping = run_body("c[0] = a[1] + b[2];", MemoryKind::pageable);
  CHECK(looping.sums[0] == 3);
  CHECK_THAT(looping.plan.untimeable, says("`c`"));

  const Ran copying = run_body(
      "float* p; cudaMalloc(&p, 4); cudaMemcpy(p, a + 5, 4, cudaMemcpyHostToDevice);"
      "cudaMemcpy(c, p, 4, cudaMemcpyDeviceToHost);",
      MemoryKind::pageable);
  CHECK(copying.sums[0] == 5);
  CHECK(copying.plan.untimeable.empty());
}

TEST_CASE("each copy from a reused host buffer keeps its own values for a replay") {
  const Ran ran = run_body(
      "float* x = new float; for (int i = 0; i < 2; ++i) { *x = i + 7; cudaMemcpy(c + i, x, 4, "
      "cudaMemcpyHostToDevice); }");
  REQUIRE(ran.plan.steps.size() == 2);
  CHECK(std::get<Copy>(ran.plan.steps[0].action).from !=
        std::get<Copy>(ran.plan.steps[1].action).from);
  CHECK(ran.sums[1] == 8);
  CHECK(ran.plan.untimeable.empty());
}

TEST_CASE("host code and kernels share a __managed__ variable") {
  const Ran ran = run_source(
      std::string("__managed__ float total; __global__ void twice() { total *= 2; }\n") +
      signature +
      "{ total = 4; twice<<<1, 1>>>(); cudaDeviceSynchronize(); printf(\"%g\", total); }");
  CHECK(ran.printed == "8");
}

TEST_CASE("NAN is the usual quiet NaN, and not the one that marks unwritten memory") {
  CHECK(std::bit_cast<std::uint32_t>(run_body("set<<<1, 1>>>(c, NAN);").sums[0]) == 0x7fc00000);
}

TEST_CASE("occupancy names what limits it") {
  const DeviceProperties& h100 = course_card();
  CHECK(occupancy_of(h100, {.registers = 32}, 256, 0).fraction == 1);
  CHECK(occupancy_of(h100, {.registers = 32}, 32, 0).limited_by == "block size");
  CHECK(occupancy_of(h100, {.registers = 128}, 256, 0).fraction == 0.25);
  CHECK(occupancy_of(h100, {.registers = 128}, 256, 0).limited_by == "registers");
  CHECK(occupancy_of(h100, {.registers = 32}, 256, 100'000).blocks_per_multiprocessor == 2);
  CHECK(occupancy_of(h100, {.registers = 32}, 256, 100'000).limited_by == "shared memory");
}

}  // namespace
}  // namespace labrun::test
