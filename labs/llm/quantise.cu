// Rounds each row to FP8, with a scale of its own. The lesson is in quantise.md.
#include <cuda_fp8.h>

#include "packs.cuh"
#include "reductions.cuh"

constexpr float highest_fp8 = 448.0f;
constexpr float least_scale = 0x1p-20f;
constexpr int threads_per_block = 256;

__global__ void quantise(const bf16* __restrict__ x, unsigned char* __restrict__ codes,
                         float* __restrict__ scales, int cols) {
  const size_t start = static_cast<size_t>(blockIdx.x) * cols;

  // TODO: Find the row's largest magnitude, and from that its scale.

  // TODO: Store the scale, and the code of each element over the scale.
}

// x and `codes` are rows x cols. cols is a multiple of 8, and at most 4096.
void solve(const bf16* x, unsigned char* codes, float* scales, int rows, int cols) {
  quantise<<<rows, threads_per_block>>>(x, codes, scales, cols);
}
