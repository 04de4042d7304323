// The runtime's rules on what waits for what.
#include "framework/catch.h"
#include "solve_runs.h"

namespace labrun::test {
namespace {

const std::string given =
    "cudaStream_t s, t; cudaStreamCreateWithFlags(&s, cudaStreamNonBlocking);"
    "cudaStreamCreateWithFlags(&t, cudaStreamNonBlocking); cudaEvent_t e; cudaEventCreate(&e);"
    "float *d, *m, *h, x = 1; cudaMallocManaged(&m, 64); cudaMallocHost(&h, 64);"
    "m[0] = m[1] = h[0] = h[1] = 0;";

TEST_CASE("work that nothing orders is a race") {
  using Row = std::pair<std::string, std::string>;
  const auto [body, message] = GENERATE(
      Row{"cudaMemcpy(c, &x, 4, cudaMemcpyHostToDevice); add<<<1, 1, 0, s>>>(c, 1);", "stream"},
      Row{"add<<<1, 1, 0, s>>>(m, 0); m[0] = 2;", "the kernel on line 2"},
      Row{"add<<<1, 1, 0, s>>>(h, 0); x = h[0];", "may still be writing"},
      Row{"set<<<1, 1, 0, s>>>(m, 1); cudaStreamSynchronize(t); x = m[0];", "the kernel on line 2"},
      Row{"set<<<1, 1, 0, s>>>(m, 1); cudaStreamQuery(s); x = m[0];", "the kernel on line 2"},
      Row{"cudaMemsetAsync(h, 0, 8, s); x = h[1];", "the memset on line 2"},
      Row{"cudaMemcpy2DAsync(h, 8, a, 4, 4, 3, cudaMemcpyDefault, s); h[4] = 0;", "the copy"},
      Row{"cudaMallocAsync(&d, 4, s); set<<<1, 1, 0, t>>>(d, 1);", "may not be there yet"},
      Row{"cudaEventRecord(e, s); cudaMallocAsync(&d, 4, s); cudaStreamWaitEvent(t, e);"
          "cudaMemsetAsync(d, 0, 4, t);",
          "may not be there yet"},
      Row{"cudaMallocAsync(&d, 4, s); cudaFreeAsync(d, t);", "may not have allocated"},
      Row{"cudaMalloc(&d, 8); set<<<1, 1, 0, s>>>(d + 1, 1); cudaFreeAsync(d, t);",
          "its own stream"},
      Row{"cudaMallocAsync(&d, 4, s); set<<<1, 1, 0, s>>>(d, 1); cudaFree(d);", "does not wait"},
      Row{"cudaLaunchHostFunc(s, [](void* p) { *(float*)p = 1; }, h); x = h[0];", "host function"},
      Row{"set<<<1, 1, 0, t>>>(h, 1); cudaLaunchHostFunc(s, [](void* p) { ++*(float*)p; }, h);",
          "the kernel on line 2"});
  INFO(body);
  const Ran ran = run_body(given + body);
  REQUIRE(ran.findings.size() == 1);
  CHECK(ran.findings[0].kind == FindingKind::race);
  CHECK_THAT(ran.findings[0].message, says(message));
}

TEST_CASE("work that the runtime orders is no race") {
  const std::string body = GENERATE(
      as<std::string>(),
      "cudaMemcpy(c, &x, 4, cudaMemcpyHostToDevice); x = 5; add<<<1, 1>>>(c, 1);",
      "h[0] = 1; cudaMemcpy(c, h, 4, cudaMemcpyHostToDevice); add<<<1, 1, 0, s>>>(c, 1);",
      "add<<<1, 1>>>(m, 2); cudaMemcpy(c, &x, 4, cudaMemcpyHostToDevice); set<<<1, 1>>>(c, m[0]);",
      "h[0] = 2; cudaMemcpyAsync(h + 1, h, 4, cudaMemcpyDefault, s); set<<<1, 1>>>(c, h[1]);",
      "add<<<1, 1, 0, s>>>(m, 1); m[1] = 2; set<<<1, 1>>>(c, m[1]);",
      "set<<<1, 1, 0, s>>>(m, 2); while (cudaStreamQuery(s) == cudaErrorNotReady) {}"
      "set<<<1, 1>>>(c, m[0]);",
      "cudaMemcpy2DAsync(h, 8, a, 4, 4, 3, cudaMemcpyDefault, s); h[3] = 2; set<<<1, 1>>>(c, "
      "h[3]);",
      "cudaMallocAsync(&d, 4, s); cudaEventRecord(e, s); cudaStreamWaitEvent(t, e);"
      "set<<<1, 1, 0, t>>>(d, 2); cudaMemcpyAsync(c, d, 4, cudaMemcpyDefault, t);"
      "cudaEventRecord(e, t); cudaStreamWaitEvent(s, e); cudaFreeAsync(d, s);",
      "cudaMallocAsync(&d, 4, s); cudaStreamSynchronize(s); set<<<1, 1, 0, t>>>(d, 2);"
      "cudaMemcpyAsync(c, d, 4, cudaMemcpyDefault, t); cudaDeviceSynchronize(); cudaFree(d);",
      "set<<<1, 1, 0, s>>>(h, 1); cudaLaunchHostFunc(s, [](void* p) { ++*(float*)p; }, h);"
      "cudaMemcpyAsync(c, h, 4, cudaMemcpyDefault, s); cudaStreamSynchronize(s); h[0] = 0;");
  INFO(body);
  const Ran ran = run_body(given + body);
  INFO(ran.messages);
  CHECK(ran.findings.empty());
  CHECK(ran.sums[0] == 2);
}

TEST_CASE("the host may not change a __managed__ variable that a pending kernel reads") {
  const Ran ran =
      run_source(std::string("__managed__ float x; __global__ void k(float* p) { *p = x; }\n") +
                 signature + "{ x = 1; k<<<1, 1>>>(c); x = 2; }");
  REQUIRE(ran.findings.size() == 1);
  CHECK_THAT(ran.findings[0].message, says("may still be reading"));
}

TEST_CASE("a host function may not call CUDA") {
  check_found({"cudaLaunchHostFunc(0, [](void*) { idle<<<1, 1>>>(); }, nullptr);",
               FindingKind::bad_launch, "inside the host function"});
}

TEST_CASE("a 2D copy or memset is one step, and leaves its gaps alone") {
  const Ran ran = run_body(
      "cudaMemcpy(c, a, 4 * n, cudaMemcpyDefault); cudaMemset2D(c + 1, 40, 0, 4, 10);"
      "float x[5] = {-1, -2, -3, -4, -5};"
      "cudaMemcpy2D(x, 8, a + 7, 12, 4, 3, cudaMemcpyDeviceToHost);"
      "cudaMemcpy2D(c + 2, 12, x, 12, 8, 2, cudaMemcpyHostToDevice);");
  CHECK(ran.plan.steps.size() == 4);
  CHECK(std::vector(ran.sums.begin(), ran.sums.begin() + 8) ==
        std::vector<float>{0, 0, 7, -2, 4, -4, 13, 7});
  CHECK(ran.sums[91] == 0);
  CHECK(ran.sums[92] == 92);
}

TEST_CASE("a launch of no threads fails as in CUDA, and solve goes on") {
  const Ran ran = run_body(
      "set<<<n / 256, 256>>>(c, 1);\n"
      "printf(\"%s, \", cudaGetErrorName(cudaPeekAtLastError())); cudaGetLastError();"
      "printf(\"%d\", cudaGetLastError()); set<<<1, 1>>>(c, 2);");
  CHECK(ran.printed == "cudaErrorInvalidConfiguration, 0");
  CHECK(ran.sums[0] == 2);
  CHECK_FALSE(has_error(ran.findings));

  std::vector<Finding> findings{{FindingKind::unwritten_output}};
  blame_failed_call(ran.failed_call, findings);
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].kind == FindingKind::bad_launch);
  CHECK(findings[0].where.line == 2);
}

TEST_CASE("a loop that ends past labrun's limits is not called endless") {
  const std::string body =
      GENERATE(as<std::string>(), "for (int i = 0; i < 66000; ++i) { cudaMemsetAsync(c, 0, 4); }",
               "for (int i = 0; i < 17000; ++i) { float* p; cudaMalloc(&p, 4); }",
               "for (int i = 0; i < 300; ++i) { cudaStream_t s; cudaStreamCreate(&s); }");
  CHECK_THROWS_WITH(run_body(body), says("limit is labrun's"));
}

}  // namespace
}  // namespace labrun::test
