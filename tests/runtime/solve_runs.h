// Runs a few lines of `solve` on the simulator, with the arguments (a, b, c, n).
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runtime/run_solve.h"
#include "sim/simulator.h"

namespace labrun::test {

inline constexpr std::size_t count = 100;
inline constexpr const char* signature =
    "void solve(const float* a, const float* b, float* c, int n)";

struct Ran : SolveOutcome {
  std::vector<float> sums = std::vector<float>(count);
  std::string messages;
  Profile profile;
};

// a[i] and b[i] are both i.
Ran run_source(const std::string& text, MemoryKind memory = MemoryKind::device,
               sim::Mode mode = sim::Mode::check);

// The body starts on line 2, and can launch idle(), set(p, x) and add(p, x).
Ran run_body(const std::string& body, MemoryKind memory = MemoryKind::device,
             sim::Mode mode = sim::Mode::check);

using Dependencies = std::vector<std::vector<std::uint32_t>>;

Dependencies dependencies_of(const Plan& plan);

struct Mistake {
  std::string body;
  FindingKind kind;
  std::string message;
};

// Checks that it is the only finding, is on its own line, and ends `solve`.
void check_found(const Mistake& mistake);

}  // namespace labrun::test
