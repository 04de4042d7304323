#include "tiny_kernels.h"

#include <array>
#include <random>

#include "framework/catch.h"
#include "model/cards.h"
#include "support/error.h"

namespace labrun::test {
namespace {

// A value of `bits` bits that is awkward as an integer, or as a float with this many fraction bits.
std::uint64_t awkward(std::mt19937_64& random, unsigned bits, unsigned fraction_bits) {
  const std::uint64_t sign = std::uint64_t{1} << (bits - 1);
  const std::uint64_t unit = std::uint64_t{1} << fraction_bits;
  const std::uint64_t infinity = sign - unit;
  const std::uint64_t one = infinity / 2 / unit * unit;
  const std::uint64_t noise = random();
  const std::array edges{std::uint64_t{0},
                         std::uint64_t{1},
                         sign - 1,
                         unit - 1,
                         unit,
                         one,
                         one - unit,
                         one + unit / 2,
                         one + unit + unit / 4,
                         infinity,
                         infinity - 1,
                         infinity + unit / 2};
  const std::array choices{edges.at(noise % edges.size()), noise % 70,
                           one - 8 * unit + noise % (20 * unit),
                           one + noise % (70 * unit) / (unit / 16) * (unit / 16), noise};
  const std::uint64_t kind = random() % choices.size();
  const std::uint64_t value = choices.at(kind);
  const std::uint64_t negated = kind == 1 ? 0 - value : value | sign;
  return (random() % 3 == 0 ? negated : value) & (sign - 1 + sign);
}

}  // namespace

std::filesystem::path fixture_path(const std::string& name) {
  return std::filesystem::path(LABRUN_SOURCE_DIR) / "tests/sim/fixtures" / name;
}

Compilation compiled(const Source& source, Build build) {
  Compilation compilation = compile({source, build});
  for (const Finding& finding : compilation.findings) {
    FAIL("line " << finding.where.line << ": " << finding.message);
  }
  return compilation;
}

bool can_check_fixtures() {
  try {
    compiled(
        {.text =
             "__device__ void f(int* p) { *p = 1; }\n#define KERNEL(k) __global__ void k(int* p) { "
             "f(p); }\nKERNEL(any)\n"},
        Build::checked);
    return true;
  } catch (const Error& failure) {
    REQUIRE_THAT(failure.what(), says("written inside a macro"));
    skip(failure.what());
    return false;
  }
}

const Words& awkward_inputs() {
  static const Words inputs = [] {
    std::mt19937_64 random(2026);
    const auto half = [&] { return awkward(random, 16, random() % 2 == 0 ? 10 : 7); };
    Words words;
    for (std::size_t index = 0; index < threads * inputs_per_thread; ++index) {
      const std::size_t width = index % inputs_per_thread / 3;
      if (width == 0) {
        words.push_back(half());
      } else if (width == 2) {
        words.push_back(awkward(random, 64, 52));
      } else if (random() % 4 != 0) {
        words.push_back(awkward(random, 32, 23));
      } else {
        words.push_back(half());
        words.back() |= half() << 16;
      }
    }
    return words;
  }();
  return inputs;
}

Words run_kernel(Device& device, const std::string& kernel, const Words& inputs,
                 const std::optional<TensorCopy>& copy) {
  Words outputs(threads);
  const std::array addresses{device.allocate({"in", BufferRole::input, MemoryKind::device,
                                              ElementType::uint64, 8 * inputs.size()}),
                             device.allocate({"out", BufferRole::output, MemoryKind::device,
                                              ElementType::uint64, 8 * threads})};
  device.write(addresses[0], std::as_bytes(std::span(inputs)));
  const auto arguments = std::as_bytes(std::span(addresses));
  Launch launch{kernel,
                {8},
                {128},
                512,
                {arguments.begin(), arguments.end()},
                kernel.starts_with("cooperative"),
                {kernel.starts_with("cluster") ? 2U : 1U},
                {0, sizeof(Address)}};
  if (copy) {
    struct alignas(64) {
      TensorMap map;
      std::array<int, TiledTensor::max_rank> corner;
      std::array<int, 3> rest;
    } argument{
        {}, copy->corner, {static_cast<int>(copy->tensor.rank), copy->tile_offset, copy->bytes}};
    TiledTensor tensor = copy->tensor;
    tensor.address = addresses[copy->bytes > 0 ? 0 : 1];
    argument.map = device.encode(tensor).value();
    launch.argument_offsets.push_back(alignof(decltype(argument)));
    launch.arguments.resize(launch.argument_offsets.back());
    std::ranges::copy(std::as_bytes(std::span(&argument, 1)), std::back_inserter(launch.arguments));
  }
  const bool finished = device.run({.steps = {{launch}}}, 0);
  for (const Finding& finding : device.take_findings()) {
    FAIL_CHECK(kernel << ", line " << finding.where.line << ": " << finding.message);
  }
  REQUIRE(finished);
  device.read(addresses[1], std::as_writable_bytes(std::span(outputs)));
  return outputs;
}

Words simulate(const std::shared_ptr<const sim::Program>& program, sim::Mode mode,
               const std::string& kernel, const Words& inputs,
               const std::optional<TensorCopy>& copy) {
  sim::Simulator simulator(program, mode, 20'000'000, {course_card()});
  return run_kernel(simulator, kernel, inputs, copy);
}

}  // namespace labrun::test
