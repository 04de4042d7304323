// The quick ways to run common instructions give what the plain ones do.
#include <bit>
#include <random>

#include "framework/catch.h"
#include "tiny_kernels.h"

namespace labrun::test {
namespace {

std::shared_ptr<const sim::Program> shortcut_kernels(Build build) {
  const Compilation built = compiled(read_source(fixture_path("shortcuts.cu")), build);
  return sim::load_program(built.ptx, built.student_files);
}

Words random_words() {
  std::mt19937_64 random(19);
  Words words(threads * inputs_per_thread);
  std::ranges::generate(words, random);
  return words;
}

TEST_CASE("a warp that takes shortcuts computes what a watched one does, whole or divergent") {
  const auto program = shortcut_kernels(GENERATE(Build::checked, Build::optimised));
  Words inputs = random_words();
  for (const unsigned turns : {16U, 0U}) {
    inputs[0] = turns;
    CHECK(simulate(program, sim::Mode::check, "mixed", inputs) ==
          simulate(program, sim::Mode::count, "mixed", inputs));
  }
}

TEST_CASE("floats widen exactly, whether or not a warp holds an unusual one") {
  Words inputs = random_words();
  std::ranges::for_each(inputs, [](std::uint64_t& word) { word = (word | 1 << 23) & ~(1U << 24); });
  const Words edges{0, 0x8000'0000, 0x80'0000, 0xff7f'ffff, 1, 0x807f'ffff, 0x7f80'0000};
  for (std::size_t index = 0; index < edges.size(); ++index) {
    inputs[33 * index] = edges[index];
  }
  Words expected(threads);
  std::ranges::transform(std::span(inputs).first(threads), expected.begin(), [](auto word) {
    return std::bit_cast<std::uint64_t>(double{std::bit_cast<float>(std::uint32_t(word))});
  });
  CHECK(simulate(shortcut_kernels(Build::optimised), sim::Mode::run, "widen", inputs) == expected);
}

}  // namespace
}  // namespace labrun::test
