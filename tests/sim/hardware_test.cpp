// The simulator against real hardware: against a GPU where there is one, and always against
// fixtures/h100.txt, which holds a digest of what an H100 gave for each exact kernel. Those of
// tensor_cores.cu are from an H200, which has the same multiprocessors.
#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <map>
#include <sstream>

#include "framework/catch.h"
#include "gpu/card.h"
#include "gpu/gpu_device.h"
#include "model/cards.h"
#include "support/error.h"
#include "support/files.h"
#include "tiny_kernels.h"

namespace labrun::test {
namespace {

struct Kernel {
  std::string name;
  std::string label;
  bool approximate = false;
  std::optional<TensorCopy> copy;
};

struct Suite {
  Source source;
  std::vector<Kernel> kernels;
};

Suite instructions() {
  Suite suite{read_source(fixture_path("instruction.cu"))};
  std::istringstream lines(read_file(fixture_path("instructions.txt")));
  for (std::string line; std::getline(lines, line);) {
    if (!line.empty() && line[0] != '#') {
      const Kernel& kernel = suite.kernels.emplace_back(
          Kernel{fmt::format("k{}", suite.kernels.size()), line, line[0] == '~'});
      suite.source.text += fmt::format("INSTRUCTION({}, \"{}\")\n", kernel.name,
                                       line.substr(kernel.approximate ? 1 : 0));
    }
  }
  return suite;
}

Suite programs(const std::string& file) {
  Suite suite{read_source(fixture_path(file))};
  std::istringstream lines(suite.source.text);
  for (std::string line; std::getline(lines, line);) {
    const bool approximate = line.starts_with("APPROXIMATE_PROGRAM(");
    if (approximate || line.starts_with("PROGRAM(") || line.starts_with("KERNEL(") ||
        line.starts_with("BULK_REDUCTION(")) {
      const std::string name =
          line.substr(line.find('(') + 1, line.find_first_of(",)") - line.find('(') - 1);
      suite.kernels.push_back({approximate ? "approximate_" + name : name, name, approximate});
    }
  }
  return suite;
}

Suite hopper_programs() {
  // The numbers of CUtensorMapDataType.
  enum : std::uint32_t { u8, u16, u32, f16 = 6, f32, f64, tf32 = 11 };
  const auto matrix = [](std::uint32_t type, std::uint32_t box_width, std::uint32_t swizzle,
                         std::uint32_t fill = 0) {
    return TiledTensor{type, 2, 0, {45, 20}, {400}, {box_width, 12}, {1, 1}, 0, swizzle, 0, fill};
  };
  const std::pair<const char*, TensorCopy> copies[] = {
      {"a line past its end", {{u8, 1, 0, {1000}, {}, {256}, {1}}, {896}, 128, 256}},
      {"a box", {matrix(u32, 12, 0), {8, 3}, 0, 576}},
      {"a box before the edges", {matrix(u32, 12, 0), {-4, -5}, 0, 576}},
      {"a box past the edges", {matrix(u16, 24, 0), {32, 15}, 0, 576}},
      {"a swizzle of 32", {matrix(u32, 8, 1), {4, 1}, 0, 384}},
      {"a swizzle of 64", {matrix(u32, 16, 2), {4, 1}, 0, 768}},
      {"a swizzle of 128", {matrix(u32, 32, 3), {20, 10}, 0, 1536}},
      {"a tile off its pattern", {matrix(u32, 32, 3), {}, 384, 1536}},
      {"rows narrower than the swizzle", {matrix(u32, 12, 3), {}, 0, 576}},
      {"halves filled with NaN", {matrix(f16, 24, 0, 1), {32, 15}, 0, 576}},
      {"floats filled with NaN", {matrix(f32, 12, 0, 1), {40, 15}, 0, 576}},
      {"doubles filled with NaN", {matrix(f64, 12, 0, 1), {40, 15}, 0, 1152}},
      {"rounding to tf32", {matrix(tf32, 40, 0), {}, 0, 1920}},
      {"every third row",
       {{u32, 3, 0, {40, 20, 9}, {160, 3200}, {8, 10, 4}, {1, 3, 2}}, {4, 12, 1}, 0, 256}},
      {"five dimensions",
       {{u16,
         5,
         0,
         {30, 5, 4, 3, 6},
         {64, 320, 1280, 3840},
         {16, 3, 2, 2, 4},
         {1, 1, 1, 1, 1},
         0,
         1},
        {16, 3, -1, 1, 3},
        0,
        1536}},
      {"a store past the edges", {matrix(u32, 32, 3), {20, 10}, 0, 0}},
      {"an addition", {matrix(f16, 32, 2), {24, 2}, 0, -1}},
      {"an addition of floats", {matrix(f32, 32, 0), {4, 2}, 0, -1}},
      {"a stride along the row", {{u32, 2, 0, {40, 20}, {160}, {16, 4}, {2, 1}}, {}, 0, 256}},
  };
  Suite suite = programs("hopper.cu");
  for (const auto& [label, copy] : copies) {
    suite.kernels.push_back({"tensor_copy", std::string("tensor copy: ") + label, false, copy});
  }
  return suite;
}

std::vector<Suite> suites() {
  return {instructions(), programs("programs.cu"), programs("libraries.cu"),
          programs("tensor_cores.cu"), hopper_programs()};
}

std::string digest_of(const Words& words) {
  std::uint64_t digest = 0;
  for (const std::uint64_t word : words) {
    digest = std::rotl((digest ^ word) * 0x9e3779b97f4a7c15, 29) + 1;
  }
  return fmt::format("{:016x}", digest);
}

// The approximate instructions are good to 14 bits or more.
bool is_close(std::uint64_t got, std::uint64_t expected) {
  const double a = std::bit_cast<float>(static_cast<std::uint32_t>(got));
  const double b = std::bit_cast<float>(static_cast<std::uint32_t>(expected));
  return a == b || (std::isnan(a) && std::isnan(b)) ||
         std::abs(a - b) <= 0x1p-14 * std::abs(b) + 0x1p-126;
}

void check_same(const Kernel& kernel, const Words& got, const Words& expected) {
  std::string text;
  for (std::size_t thread = 0, shown = 0; thread < threads && shown < 4; ++thread) {
    if (kernel.approximate ? !is_close(got[thread], expected[thread])
                           : got[thread] != expected[thread]) {
      text += fmt::format("thread {} gives {:x}, not {:x}, from", thread, got[thread],
                          expected[thread]);
      for (std::size_t index = 0; index < inputs_per_thread; ++index) {
        text += fmt::format(" {:x}", awkward_inputs()[thread * inputs_per_thread + index]);
      }
      text += '\n';
      ++shown;
    }
  }
  INFO(text);
  CHECK(text.empty());
}

// Calls visit(kernel, what the GPU gave, what the simulator gave). False if there is no such GPU.
template <class Visit>
bool run_on_both(const Visit& visit) {
  gpu::Card card;
  try {
    card = gpu::find_card();
  } catch (const Error& reason) {
    skip(reason.what());
    return false;
  }
  if (card.properties.architecture() != course_card().architecture()) {
    skip("the GPU is not of the architecture that the simulator has");
    return false;
  }
  const gpu::Context context(card);
  for (const Suite& suite : suites()) {
    const Compilation optimised = compiled(suite.source, Build::optimised);
    const auto program = sim::load_program(optimised.ptx, optimised.student_files);
    gpu::Module module(optimised.cubin);
    for (const Kernel& kernel : suite.kernels) {
      gpu::GpuDevice device(card.properties, module, {}, 5);
      visit(kernel, run_kernel(device, kernel.name, awkward_inputs(), kernel.copy),
            simulate(program, sim::Mode::count, kernel.name, awkward_inputs(), kernel.copy));
    }
  }
  return true;
}

TEST_CASE("both builds of each tiny kernel give what an H100 gave, with no false alarm") {
  if (!can_check_fixtures()) {
    return;
  }
  const std::string recorded = read_file(fixture_path("h100.txt"));
  for (const Suite& suite : suites()) {
    const Compilation checked = compiled(suite.source, Build::checked);
    const Compilation optimised = compiled(suite.source, Build::optimised);
    const auto checked_program = sim::load_program(checked.ptx, checked.student_files);
    const auto optimised_program = sim::load_program(optimised.ptx, optimised.student_files);
    for (const Kernel& kernel : suite.kernels) {
      INFO(kernel.label);
      const Words results =
          simulate(checked_program, sim::Mode::check, kernel.name, awkward_inputs(), kernel.copy);
      check_same(
          kernel,
          simulate(optimised_program, sim::Mode::count, kernel.name, awkward_inputs(), kernel.copy),
          results);
      const bool as_recorded =
          recorded.find(digest_of(results) + ' ' + kernel.label + '\n') != std::string::npos;
      CHECK((kernel.approximate || as_recorded));
    }
  }
}

TEST_CASE("each tiny kernel gives the same on the simulator as on the GPU", "[gpu]") {
  run_on_both([](const Kernel& kernel, const Words& real, const Words& simulated) {
    INFO(kernel.label);
    check_same(kernel, simulated, real);
  });
}

// Run this by name on an H100 after changing a fixture.
TEST_CASE("record the H100", "[.]") {
  std::string text;
  REQUIRE(run_on_both([&](const Kernel& kernel, const Words& real, const Words& /*simulated*/) {
    text += kernel.approximate ? "" : digest_of(real) + ' ' + kernel.label + '\n';
  }));
  write_file(fixture_path("h100.txt"), text);
}

}  // namespace
}  // namespace labrun::test
