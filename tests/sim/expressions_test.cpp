// Random expressions, compiled by NVRTC and simulated, against the same arithmetic on the host.
#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <functional>
#include <random>

#include "framework/catch.h"
#include "tiny_kernels.h"

namespace labrun::test {
namespace {

template <class T>
struct Operation {
  const char* format;
  T (*apply)(T a, T b);
};

template <class T>
struct Expression {
  std::string text;
  std::function<T(const T*)> value;
};

// T is unsigned. None of these is undefined for any operands.
template <class T>
std::vector<Operation<T>> integer_operations() {
  using S = std::make_signed_t<T>;
  return {
      {"({} + {})", [](T a, T b) -> T { return a + b; }},
      {"({} - {})", [](T a, T b) -> T { return a - b; }},
      {"({} * {})", [](T a, T b) -> T { return a * b; }},
      {"({} / ({} | 1))", [](T a, T b) -> T { return a / (b | 1); }},
      {"T(S({}) % S({} % 999 + 2))",
       [](T a, T b) { return static_cast<T>(static_cast<S>(a) % static_cast<S>(b % 999 + 2)); }},
      {"({} ^ ~{})", [](T a, T b) -> T { return a ^ ~b; }},
      {"({} << ({} & 31))", [](T a, T b) -> T { return a << (b & 31); }},
      {"T(S({}) >> ({} & 31))",
       [](T a, T b) { return static_cast<T>(static_cast<S>(a) >> (b & 31)); }},
      {"T(short({}) + (unsigned char)({}))",
       [](T a, T b) {
         return static_cast<T>(static_cast<short>(a) + static_cast<unsigned char>(b));
       }},
      {"(S({}) < S({}) ? T(7) : T(-3))",
       [](T a, T b) { return static_cast<T>(static_cast<S>(a) < static_cast<S>(b) ? 7 : -3); }},
      {"T({} % 3 == 0 && {} % 2 == 0)",
       [](T a, T b) -> T { return a % 3 == 0 && b % 2 == 0 ? 1 : 0; }}};
}

// Products go through fma, which the compiler cannot fuse with anything else.
template <class T>
std::vector<Operation<T>> float_operations() {
  return {
      {"({} + {})", [](T a, T b) { return a + b; }},
      {"({} - {})", [](T a, T b) { return a - b; }},
      {"fma({}, {}, T(0.3))", [](T a, T b) { return std::fma(a, b, static_cast<T>(0.3)); }},
      {"({} / (fabs({}) + T(1.5)))",
       [](T a, T b) { return a / (std::abs(b) + static_cast<T>(1.5)); }},
      {"(sqrt(fabs({})) - floor({}))",
       [](T a, T b) { return std::sqrt(std::abs(a)) - std::floor(b); }},
      {"({} < {} ? T(-2.5) : T(0.1))", [](T a, T b) { return static_cast<T>(a < b ? -2.5 : 0.1); }},
      {"T(float({}) + float({}))",
       [](T a, T b) -> T { return static_cast<float>(a) + static_cast<float>(b); }}};
}

template <class T>
Expression<T> random_expression(std::mt19937& random, const std::vector<Operation<T>>& operations,
                                int depth) {
  if (depth == 0) {
    const std::size_t index = random() % 3;
    return {fmt::format("x[{}]", index), [index](const T* x) { return x[index]; }};
  }
  const Operation<T> operation = operations[random() % operations.size()];
  const Expression<T> left = random_expression(random, operations, depth - 1);
  const Expression<T> right = random_expression(
      random, operations, static_cast<int>(random() % static_cast<unsigned>(depth)));
  return {fmt::format(fmt::runtime(operation.format), left.text, right.text),
          [=](const T* x) { return operation.apply(left.value(x), right.value(x)); }};
}

template <class T>
void check_expressions(const std::string& types, const std::vector<Operation<T>>& operations) {
  using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
  constexpr std::size_t first_input = sizeof(T) == 4 ? 3 : 6;
  std::mt19937 random(7);
  std::vector<Expression<T>> expressions;
  Source source = read_source(fixture_path("expression.cu"));
  source.text += types;
  for (int index = 0; index < 20; ++index) {
    expressions.push_back(random_expression(random, operations, 4));
    source.text +=
        fmt::format("\nEXPRESSION(k{}, {}, {})", index, first_input, expressions.back().text);
  }
  for (const Build build : {Build::checked, Build::optimised}) {
    const Compilation compilation = compiled(source, build);
    const auto program = sim::load_program(compilation.ptx, compilation.student_files);
    for (std::size_t index = 0; index < expressions.size(); ++index) {
      const Words results =
          simulate(program, sim::Mode::check, fmt::format("k{}", index), awkward_inputs());
      std::size_t wrong = 0;
      for (std::size_t thread = 0; thread < threads; ++thread) {
        std::array<T, 3> x{};
        for (std::size_t operand = 0; operand < x.size(); ++operand) {
          x[operand] = std::bit_cast<T>(static_cast<Bits>(
              awkward_inputs()[thread * inputs_per_thread + first_input + operand]));
        }
        const T expected = expressions[index].value(x.data());
        const T got = std::bit_cast<T>(static_cast<Bits>(results[thread]));
        wrong += got == expected || (std::isnan(got) && std::isnan(expected)) ? 0U : 1U;
      }
      INFO(expressions[index].text);
      CHECK(wrong == 0);
    }
  }
}

TEST_CASE("random integer expressions agree with the host") {
  check_expressions("using T = unsigned; using S = int;", integer_operations<std::uint32_t>());
  check_expressions("using T = Word; using S = long long;", integer_operations<std::uint64_t>());
}

TEST_CASE("random float expressions agree with the host") {
  check_expressions("using T = float;", float_operations<float>());
  check_expressions("using T = double;", float_operations<double>());
}

TEST_CASE("an instruction that the simulator lacks is refused by name, once it is reached") {
  const Compilation compilation =
      compiled(read_source(fixture_path("unknown_instruction.cu")), Build::checked);
  const auto program = sim::load_program(compilation.ptx, compilation.student_files);
  CHECK(simulate(program, sim::Mode::check, "k", {0})[5] == 5);
  CHECK_THROWS_WITH(
      simulate(program, sim::Mode::check, "k", {1}),
      "The simulator cannot run the instruction `vadd.s32.s32.s32`, which line 5 needs.");
}

}  // namespace
}  // namespace labrun::test
