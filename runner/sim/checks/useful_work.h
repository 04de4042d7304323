// Which part of what `solve` did reaches its outputs, and which way the data went.
#pragma once

#include <cstdint>
#include <vector>

namespace labrun::sim {

struct UsefulWork {
  // For each launch, and each instruction of its kernel: whether an output depends on it. A launch
  // on which none depends has an empty list.
  std::vector<std::vector<bool>> instructions;
  bool has_waste = false;

  // Read by the kernels whose results reach an output without passing through host code.
  std::uint64_t input_bytes_in_kernels = 0;
  // These two allow for any copies on the way, also those that kernels make.
  std::uint64_t input_bytes_on_host = 0;
  std::uint64_t output_bytes_from_host = 0;
};

}  // namespace labrun::sim
