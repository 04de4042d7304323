#include "solve_runs.h"

#include <numeric>

#include "compile/compiler.h"
#include "framework/catch.h"
#include "model/cards.h"

namespace labrun::test {

Ran run_source(const std::string& text, MemoryKind memory, sim::Mode mode) {
  const Compilation compilation = compile({.source = {.text = text}, .signature = signature});
  INFO((compilation.ok() ? "" : compilation.findings[0].message));
  REQUIRE(compilation.ok());
  SolveCall call{sim::load_program(compilation.ptx, compilation.student_files), compilation.solve};
  call.kernels = {{.kernel = "hungry", .registers = 255}};
  sim::Simulator simulator(call.program, mode, 10'000'000, {course_card()});
  if (!compilation.host_ptx.empty()) {
    call.program = sim::load_program(compilation.host_ptx, compilation.student_files);
  }

  std::vector<float> input(count);
  std::iota(input.begin(), input.end(), 0.0F);
  for (const std::string name : {"a", "b", "c"}) {
    const Buffer buffer{name, name == "c" ? BufferRole::output : BufferRole::input, memory,
                        ElementType::float32, count * sizeof(float)};
    call.buffers.push_back({buffer, simulator.allocate(buffer)});
    call.arguments.push_back(call.buffers.back().address);
    if (buffer.role == BufferRole::input) {
      simulator.write(call.arguments.back(), std::as_bytes(std::span(input)));
    }
  }
  call.arguments.push_back(count);

  Ran ran{run_solve(call, simulator)};
  simulator.read(call.arguments[2], std::as_writable_bytes(std::span(ran.sums)));
  for (const Finding& finding : ran.findings) {
    ran.messages += std::to_string(finding.where.line) + ": " + finding.message + "\n";
  }
  ran.profile = simulator.profile({}, ran.plan);
  return ran;
}

Ran run_body(const std::string& body, MemoryKind memory, sim::Mode mode) {
  const std::string kernels =
      "__global__ void idle() {} __global__ void set(float* p, float x) { *p = x; } "
      "__global__ void __launch_bounds__(64) bounded() {} extern \"C\" __global__ void hungry() {} "
      "__global__ void add(float* p, float x) { *p += x; } "
      "__constant__ float table[4]; ";
  return run_source(kernels + signature + " {\n" + body + "\n}", memory, mode);
}

Dependencies dependencies_of(const Plan& plan) {
  Dependencies after;
  after.reserve(plan.steps.size());
  for (const Step& step : plan.steps) {
    after.push_back(step.after);
  }
  return after;
}

void check_found(const Mistake& mistake) {
  INFO(mistake.body);
  const Ran ran = run_body(mistake.body + "\nprintf(\"went on\");");
  INFO(ran.messages);
  REQUIRE(ran.findings.size() == 1);
  CHECK(name_of(ran.findings[0].kind) == name_of(mistake.kind));
  CHECK(ran.findings[0].where.line == 2);
  CHECK_THAT(ran.findings[0].message, says(mistake.message));
  CHECK_FALSE(ran.finished);
  CHECK(ran.printed.empty());
}

}  // namespace labrun::test
