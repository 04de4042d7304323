// D = A * B + C in the arithmetic of an H100's tensor cores.
#pragma once

#include <span>

#include "sim/code/image.h"
#include "sim/code/matrix_layout.h"

namespace labrun::sim {

// Matrices are given row after row, as the bits of their elements.
struct TensorSum {
  Shape shape;  // n is a multiple of 8, up to 256, and k is at most 32.
  ptx::Type a_type;
  ptx::Type b_type;
  ptx::Type c_type;
  ptx::Type d_type;
  unsigned depth = 0;       // So many products are added in one step.
  unsigned kept_bits = 25;  // Of each term, below the largest exponent of its step.
  bool saturates = false;   // For integers.

  // `sums` holds C, and then D.
  void add_products(std::span<const std::uint32_t> a, std::span<const std::uint32_t> b,
                    std::span<std::uint32_t> sums) const;
};

}  // namespace labrun::sim
