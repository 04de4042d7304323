// Pinning and prefetching, and the counts of what crosses the link between the host and the GPU.
#include <cmath>

#include "framework/catch.h"
#include "solve_runs.h"
#include "support/error.h"

namespace labrun::test {
namespace {

Profile counted(const std::string& body, MemoryKind memory = MemoryKind::device) {
  const Ran ran = run_body(body, memory, sim::Mode::count);
  INFO(ran.messages);
  REQUIRE(ran.finished);
  return ran.profile;
}

TEST_CASE("a copy is pageable unless its host's side is pinned at the time") {
  const std::string copy = "cudaMemcpy(c, p, 400, cudaMemcpyDeviceToHost);";
  const std::string pin = "cudaHostRegister(c, 400, cudaHostRegisterDefault);";
  const HostCounters host = counted("float* p; cudaMalloc(&p, 400);" + copy + pin + copy + copy +
                                        "cudaHostUnregister(c);" + copy + "cudaFree(p);" + pin,
                                    MemoryKind::pageable)
                                .host;
  CHECK(host.link_bytes == 4 * 400);
  CHECK(host.pageable_bytes == 2 * 400);
  CHECK(host.unfreed_bytes == 400);
}

TEST_CASE("a kernel can reach host memory only while it is pinned, and across the link") {
  const std::string pinned = "cudaHostRegister(c, 400, 0); set<<<1, 1>>>(c, 3);";
  const Profile profile = counted(pinned + "cudaHostUnregister(c);", MemoryKind::pageable);
  CHECK(profile.totals.mapped_bytes == 4);
  CHECK(profile.host.link_bytes == 4);
  CHECK_THAT(run_body(pinned + "cudaHostUnregister(c); set<<<1, 1>>>(c, 3);", MemoryKind::pageable)
                 .messages,
             says("which is host memory"));
}

TEST_CASE("a page of managed memory faults unless it is on the GPU already") {
  const std::string managed = "float* p; cudaMallocManaged(&p, 3 * 4096);";
  const std::string touch =
      "set<<<1, 1>>>(p, 1); set<<<1, 1>>>(p + 1, 1); set<<<1, 1>>>(p + 2048, 1);";
  CHECK(counted(managed + touch).totals.faulted_bytes == 2 * 4096);

  const Profile ahead = counted(managed + "cudaMemPrefetchAsync(p + 1000, 100, 0);" + touch);
  CHECK(ahead.totals.faulted_bytes == 4096);
  CHECK(ahead.host.link_bytes == 3 * 4096);

  const std::string away = GENERATE("cudaMemPrefetchAsync(p, 4, cudaCpuDeviceId);",
                                    "cudaMemPrefetchAsync(p, 4, {cudaMemLocationTypeHost}, 0);",
                                    "cudaDeviceSynchronize(); p[5] = 0;");
  CHECK(counted(managed + touch + away + touch).totals.faulted_bytes == 3 * 4096);
}

TEST_CASE("a prefetch helps only a kernel that waits for it") {
  const auto faulted = [](const std::string& between) {
    return counted(
               "float* p; cudaMallocManaged(&p, 8); cudaStream_t s, t; cudaStreamCreate(&s); "
               "cudaStreamCreate(&t); cudaEvent_t e; cudaEventCreate(&e);"
               "cudaMemPrefetchAsync(p, 8, 0, s); cudaEventRecord(e, s);" +
               between + "set<<<1, 1, 0, t>>>(p, 1);")
        .totals.faulted_bytes;
  };
  CHECK(faulted("") == 8);
  CHECK(faulted("cudaStreamWaitEvent(t, e);") == 0);
  CHECK(faulted("cudaStreamSynchronize(s);") == 0);
}

TEST_CASE("host code's own reads and writes of the arguments are counted") {
  CHECK(counted("float own[4]; memcpy(own, a, 16); c[0] = own[3]; cudaMemcpy(c, b, 400, "
                "cudaMemcpyDefault);",
                MemoryKind::pageable)
            .host.touched_bytes == 16 + 4);
}

TEST_CASE("allocated_bytes is the most that is held at once") {
  const HostCounters host = counted(
                                "float *p, *q; cudaMalloc(&p, 100); cudaMallocManaged(&q, 20);"
                                "cudaFree(p); cudaMalloc(&p, 30); cudaMallocHost(&p, 1000);")
                                .host;
  CHECK(host.allocated_bytes == 120);
  CHECK(host.unfreed_bytes == 30);
}

TEST_CASE("overlap follows from the order that solve asks for") {
  const std::string up = "cudaMemcpyAsync(p + i, a + i, 4, cudaMemcpyHostToDevice, s[i % 4]);";
  const std::string work = "add<<<1, 1, 0, s[i % 4]>>>(p + i, 1);";
  const std::string down = "cudaMemcpyAsync(c + i, p + i, 4, cudaMemcpyDeviceToHost, s[i % 4]);";
  const auto each = [](const std::string& steps) {
    return "for (int i = 0; i < 4; ++i) {" + steps + "}";
  };
  const std::string wait = "cudaDeviceSynchronize();";
  const std::vector<std::pair<std::string, double>> orders{
      {each(up + work + down), 0.75},
      {each(up) + each(work) + each(down), 0.75},
      {each(up) + wait + each(work + down), 0.375},
      {each(up) + wait + each(work) + wait + each(down), 0},
      {each(up + work + down + wait), 0},
      {each(up + "add<<<1, 1>>>(p + i, 1);") + each(down), 0},
      {each(up), 0}};
  for (const auto& [order, overlap] : orders) {
    INFO(order);
    const Profile profile = counted("float* p; cudaMalloc(&p, 16); cudaStream_t s[4];" +
                                        each("cudaStreamCreate(s + i);") + order,
                                    MemoryKind::pinned);
    CHECK(std::abs(profile.host.overlap - overlap) < 1e-9);
  }
}

TEST_CASE("the host races with a copy that it has not waited for") {
  const std::string given =
      "float* h; cudaMallocHost(&h, 12); h[0] = h[1] = 1; cudaStream_t s, t; cudaStreamCreate(&s); "
      "cudaStreamCreate(&t);";
  const std::string up = "cudaMemcpyAsync(c, h, 4, cudaMemcpyHostToDevice, s);";
  const std::string down = "cudaMemcpyAsync(h, a, 4, cudaMemcpyDeviceToHost, s);";
  check_found({given + up + "h[0] = 2;", FindingKind::race, "may still be reading it"});
  check_found({given + down + "cudaStreamSynchronize(t); float x = h[0];", FindingKind::race,
               "may still be writing it"});
  const std::string fine =
      GENERATE_COPY(up + "h[1] = h[0];", up + "cudaStreamSynchronize(s); h[0] = 2;",
                    down +
                        "cudaEvent_t e; cudaEventCreate(&e); cudaEventRecord(e, s); "
                        "cudaEventSynchronize(e); h[1] = h[0];");
  CHECK(run_body(given + fine).messages.empty());
}

TEST_CASE("pinning or prefetching the wrong memory is a mistake at its line") {
  using enum FindingKind;
  const std::string own = "void* p = malloc(8);";
  const std::string pin = "cudaHostRegister(p, 8, 0);";
  const std::vector<Mistake> mistakes{
      {"cudaHostRegister(c, 400, 0);", host_access, "not the host's own memory"},
      {own + pin + pin, host_access, "pinned already"},
      {own + "cudaHostRegister(p, 9, 0);", out_of_bounds, "only 8"},
      {own + "cudaHostUnregister(p);", host_access, "has not pinned"},
      {own + pin + "free(p);", host_access, "cudaHostUnregister first"},
      {"cudaMemPrefetchAsync(c, 4, 1);", bad_launch, "does not exist"},
      {"cudaMemPrefetchAsync(c, 4, cudaMemLocation{}, 0);", bad_launch, "does not exist"},
      {"cudaMemPrefetchAsync(c, 4, 0);", host_access, "Only managed memory"},
      {"float* p; cudaMallocManaged(&p, 4); cudaMemPrefetchAsync(p, 8, 0);", out_of_bounds,
       "only 4"}};
  for (const Mistake& mistake : mistakes) {
    check_found(mistake);
  }
  CHECK_THROWS_WITH(run_body(own + "cudaHostRegister(p, 2, 0);"), says("2 of the 8 bytes"));
}

}  // namespace
}  // namespace labrun::test
