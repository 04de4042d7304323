// How much of one call of `solve` labrun follows.
#pragma once

#include <cstddef>

namespace labrun::runtime {

// A whole program has none of these. It runs until it ends or is interrupted.
enum class Limits { of_solve, none };

inline constexpr std::size_t max_steps = 65536;
inline constexpr std::size_t max_allocations = 16384;
inline constexpr std::size_t max_streams = 256;

// Past a limit, `solve` goes on with nothing behind its calls. If it ends, the limit was in its way
// and it is not judged. If it asks for this many times the limit, it counts as endless.
inline constexpr std::size_t endless_factor = 4;

}  // namespace labrun::runtime
