// Inputs, comparison, child processes and the compile cache, each on its own.
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <cstring>
#include <limits>
#include <set>

#include "doubling.h"
#include "execute/comparison.h"
#include "execute/compile_job.h"
#include "framework/catch.h"
#include "support/files.h"
#include "support/lines.h"
#include "support/sha256.h"

namespace labrun::test {
namespace {

std::vector<float> drawn(const Trial& trial, std::size_t argument = 0) {
  const Problem problem = doubling({}).problem;
  const Bytes bytes = make_input(problem, problem.arguments[argument], trial);
  std::vector<float> values(bytes.size() / sizeof(float));
  std::memcpy(values.data(), bytes.data(), bytes.size());
  return values;
}

std::vector<Finding> judged(const Tolerance& tolerance, const std::vector<float>& got,
                            const std::vector<float>& expected, bool integers = false) {
  Argument output = doubling({}).problem.arguments[1];
  output.tolerance = tolerance;
  const Trial trial{case_of(1, static_cast<double>(got.size())).sizes, integers};
  return findings_of(output, trial,
                     compare(output, trial, std::as_bytes(std::span(got)),
                             std::as_bytes(std::span(expected)), {}));
}

Loss loss_of(Limits limits, const std::function<void(Channel&)>& job, double seconds = 60) {
  try {
    Child("the child", limits, job).receive<ContextReady>(seconds);
  } catch (const ChildLost& lost) {
    return lost.loss;
  }
  FAIL("the child answered");
  return Loss::crashed;
}

TEST_CASE("inputs are signed, in range, and differ by seed, case and argument") {
  const Trial trial{case_of(40, 50).sizes, false, 1};
  const std::vector<float> values = drawn(trial);
  const std::set<float> distinct(values.begin(), values.end());
  CHECK(distinct.size() > 1990);
  CHECK(*distinct.begin() == Approx(-0.99).margin(0.01));
  CHECK(*distinct.rbegin() == Approx(0.99).margin(0.01));
  CHECK(drawn(trial) == values);
  CHECK(drawn(trial, 1)[0] != values[0]);
  CHECK(drawn({trial.sizes, false, 2})[0] != values[0]);
  CHECK(drawn({case_of(50, 40).sizes, false, 1})[0] != values[0]);

  const std::vector<float> integers = drawn({trial.sizes, true, 1});
  CHECK(std::set(integers.begin(), integers.end()) == std::set<float>{-4, -3, -2, -1, 1, 2, 3, 4});
}

TEST_CASE("an element passes within the tolerance, and NaN never does") {
  const Tolerance loose{Formula("0.5"), Formula("0.1")};
  const float nan = std::numeric_limits<float>::quiet_NaN();
  const float infinity = std::numeric_limits<float>::infinity();
  CHECK(judged(loose, {11.4F, -0.5F, infinity}, {10, 0, infinity}).empty());
  CHECK(judged(loose, {11.6F}, {10}).size() == 1);
  CHECK(judged(loose, {nan}, {10}).size() == 1);
  CHECK(judged(loose, {1}, {infinity}).size() == 1);
  CHECK(judged(loose, {10.25F}, {10}, true).size() == 1);
  CHECK_THROWS_WITH(judged(loose, {nan}, {nan}), says("reference"));
}

TEST_CASE("errors that are each small fail together by their root mean square") {
  const Tolerance tolerance{Formula("1"), Formula("0"), Formula("0.3")};
  CHECK(judged(tolerance, {0.5F, 0, 0, 0}, {0, 0, 0, 0}).empty());
  CHECK_THAT(judged(tolerance, {0.5F, 0.5F, 0.5F, 0.5F}, {0, 0, 0, 0}).at(0).message,
             says("is 0.5, and rounding explains at most 0.3"));
}

TEST_CASE("messages and errors cross to a child and back") {
  GpuOrder order{doubling({}).problem};
  order.harness_cubin.assign(1 << 20, '\xff');
  Child child("the child", {}, [](Channel& parent) {
    parent.send(parent.receive<GpuOrder>());
    throw Unsupported("no such instruction");
  });
  child.send(order, 60);
  const auto echo = child.receive<GpuOrder>(60);
  CHECK(signature_of(echo.problem) == signature_of(order.problem));
  CHECK(echo.problem.bytes(echo.problem.cases.at(1).sizes) == 8 * 303);
  CHECK(echo.harness_cubin.size() == order.harness_cubin.size());
  CHECK_THROWS_AS(child.receive<GpuOrder>(60), Unsupported);
  CHECK_THROWS_AS(decode<GpuOrder>(encode(order).substr(0, 99)), Error);
}

TEST_CASE("how a child was lost is told apart") {
  CHECK(loss_of({}, [](Channel&) { std::raise(SIGSEGV); }) == Loss::crashed);
  CHECK(loss_of({}, [](Channel&) { std::raise(SIGKILL); }) == Loss::killed);
  CHECK(loss_of(
            {}, [](Channel&) { pause(); }, 0.01) == Loss::late);
  CHECK(loss_of({.memory_bytes = 1 << 28}, [](Channel& parent) {
          parent.send(Compilation{.ptx = std::string(1 << 30, ' ')});
        }) == Loss::out_of_memory);
}

TEST_CASE("a compile that runs past its limits is a compile error that says so") {
  std::string bomb = "#define M0 x += x * 3;\n";
  for (int level = 1; level <= 30; ++level) {
    const std::string below = " M" + std::to_string(level - 1);
    bomb.append("#define M").append(std::to_string(level)).append(below).append(below).append("\n");
  }
  bomb += "__global__ void k(int x) { M30 }\n";
  const auto message_under = [&](Limits limits) {
    return CompileJob({{"bomb.cu", bomb}}, Author::student, limits).result().findings.at(0).message;
  };
  CHECK_THAT(message_under({.cpu_seconds = 1}), says("Compiling took more than 1 s"));
  CHECK_THAT(message_under({.cpu_seconds = 60, .memory_bytes = 150 << 20}),
             says("needed more than 150 MiB"));
}

TEST_CASE("the cache is keyed by content, and survives damage and an unwritable folder") {
  const ScratchFolder folder;
  setenv("XDG_CACHE_HOME", folder.path().c_str(), 1);
  CompileRequest request{{"a.cu", "#include \"a.cuh\"", {{"a.cuh", "__global__ void k() {}"}}}};
  const auto compiled = [&] { return CompileJob(request, Author::course).result().ptx; };
  const std::string first = compiled();

  // An entry is its key, its value and a digest. One with another value shows when it is used.
  const std::filesystem::path file =
      std::filesystem::directory_iterator(folder.path() / "labrun")->path();
  std::string bytes = replaced(read_file(file), ".entry", ".ENTRY");
  bytes.resize(bytes.size() - sha256("").size());
  write_file(file, bytes += sha256(bytes));
  CHECK(compiled() == replaced(first, ".entry", ".ENTRY"));

  SECTION("another header") {
    request.source.headers[0].text += " ";
  }
  SECTION("another architecture") {
    request.architecture = 80;
  }
  SECTION("a changed byte") {
    write_file(file, bytes.replace(bytes.rfind(".target"), 1, "k"));
  }
  SECTION("a short file") {
    write_file(file, bytes.substr(0, bytes.size() / 2));
  }
  SECTION("a file in the folder's place") {
    setenv("XDG_CACHE_HOME", file.c_str(), 1);
  }
  CHECK_THAT(compiled(), says(".entry"));
}

TEST_CASE("indices keep their promise at every size") {
  for (const double n : {1, 2, 3, 64, 65, 1031}) {
    const auto values = [n](Order order, const char* limit) {
      const Argument input{.name = "index",
                           .type = ElementType::int32,
                           .shape = {Formula("n")},
                           .indices = Formula(limit),
                           .order = order};
      const Bytes bytes = make_input({}, input, {.sizes = {{"n", n}}, .seed = 7});
      std::vector<int> numbers(bytes.size() / sizeof(int));
      std::memcpy(numbers.data(), bytes.data(), bytes.size());
      return numbers;
    };
    INFO(n);
    const std::vector<int> shuffled = values(Order::distinct, "n");
    const std::set<int> different(shuffled.begin(), shuffled.end());
    CHECK(different.size() == shuffled.size());
    CHECK((*different.begin() == 0 && *different.rbegin() == n - 1));
    CHECK((n < 64 || !std::ranges::is_sorted(shuffled)));

    const std::vector<int> sorted = values(Order::sorted, "5");
    CHECK((std::ranges::is_sorted(sorted) && sorted.front() >= 0 && sorted.back() < 5));

    const std::vector<int> offsets = values(Order::offsets, "100 * n");
    CHECK((std::ranges::is_sorted(offsets) && offsets.back() == 100 * n));
    CHECK((n == 1 || offsets.front() == 0));
    CHECK((n < 64 || std::ranges::adjacent_find(offsets) != offsets.end()));
  }
}

}  // namespace
}  // namespace labrun::test
