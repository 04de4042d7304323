// Catch2, in whichever of its two current versions the system has.
#pragma once

#if LABRUN_CATCH_VERSION >= 3
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
using Catch::Approx;
#else
#include <catch2/catch.hpp>
#endif

#include <string>

namespace labrun::test {

// A matcher for CHECK_THAT and CHECK_THROWS_WITH: the text holds `part`.
inline auto says(const std::string& part) {
#if LABRUN_CATCH_VERSION >= 3
  return Catch::Matchers::ContainsSubstring(part);
#else
  return Catch::Matchers::Contains(part);
#endif
}

// Reports the running test as skipped. The test returns after calling it.
void skip(const std::string& reason);

}  // namespace labrun::test
