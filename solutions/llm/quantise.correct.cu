// Rounds each row to FP8, in two passes: one finds its scale, and one converts it.
#include <cuda_fp8.h>

#include "packs.cuh"
#include "reductions.cuh"

constexpr float highest_fp8 = 448.0f;
constexpr float least_scale = 0x1p-20f;
constexpr int threads_per_block = 256;

// The least power of two that brings `largest` down to 448 or less, which is 0.875 * 2^9.
__device__ float scale_for(float largest) {
  int exponent = 0;
  const float fraction = frexpf(fmaxf(largest, highest_fp8 * least_scale), &exponent);
  return ldexpf(1.0f, fraction <= 0.875f ? exponent - 9 : exponent - 8);
}

__global__ void quantise(const bf16* __restrict__ x, unsigned char* __restrict__ codes,
                         float* __restrict__ scales, int cols) {
  const size_t start = static_cast<size_t>(blockIdx.x) * cols;

  float largest = 0.0f;
  for (int col = threadIdx.x; col < cols; col += threads_per_block) {
    largest = fmaxf(largest, fabsf(__bfloat162float(x[start + col])));
  }
  const float scale = scale_for(block_max(largest));

  for (int col = threadIdx.x; col < cols; col += threads_per_block) {
    codes[start + col] = __nv_fp8_e4m3(__bfloat162float(x[start + col]) / scale).__x;
  }
  if (threadIdx.x == 0) {
    scales[blockIdx.x] = scale;
  }
}

// x and `codes` are rows x cols. cols is a multiple of 8, and at most 4096.
void solve(const bf16* x, unsigned char* codes, float* scales, int rows, int cols) {
  quantise<<<rows, threads_per_block>>>(x, codes, scales, cols);
}
