// Rounds each row to FP8. The row waits in registers while the block finds its scale.
#include <cuda_fp8.h>

#include "packs.cuh"
#include "reductions.cuh"

constexpr float highest_fp8 = 448.0f;
constexpr float least_scale = 0x1p-20f;
constexpr int packs_per_thread = 4;  // tune: 1, 2, 4

// The least power of two that brings `largest` down to 448 or less, which is 0.875 * 2^9.
__device__ float scale_for(float largest) {
  int exponent = 0;
  const float fraction = frexpf(fmaxf(largest, highest_fp8 * least_scale), &exponent);
  return ldexpf(1.0f, fraction <= 0.875f ? exponent - 9 : exponent - 8);
}

// Four floats as four codes, the first in the lowest byte.
__device__ unsigned four_codes(const float* values, float factor) {
  const float4 scaled{values[0] * factor, values[1] * factor, values[2] * factor,
                      values[3] * factor};
  return __nv_fp8x4_e4m3(scaled).__x;
}

__global__ void quantise(const bf16* __restrict__ x, unsigned char* __restrict__ codes,
                         float* __restrict__ scales, int cols) {
  const size_t start = static_cast<size_t>(blockIdx.x) * cols;

  uint4 bits[packs_per_thread];
  float largest = 0.0f;
#pragma unroll
  for (int step = 0; step < packs_per_thread; ++step) {
    const int col = (step * blockDim.x + threadIdx.x) * pack_size;
    bits[step] = col < cols ? load_bits(&x[start + col]) : uint4{};
    const Pack pack = widen(bits[step]);
    for (const float value : pack.at) {
      largest = fmaxf(largest, fabsf(value));
    }
  }
  const float scale = scale_for(block_max(largest));
  const float factor = 1.0f / scale;  // Exact, for a power of two.

#pragma unroll
  for (int step = 0; step < packs_per_thread; ++step) {
    const int col = (step * blockDim.x + threadIdx.x) * pack_size;
    if (col < cols) {
      const Pack pack = widen(bits[step]);
      reinterpret_cast<uint2&>(codes[start + col]) =
          make_uint2(four_codes(&pack.at[0], factor), four_codes(&pack.at[4], factor));
    }
  }
  if (threadIdx.x == 0) {
    scales[blockIdx.x] = scale;
  }
}

// x and `codes` are rows x cols. cols is a multiple of 8, and at most 4096.
void solve(const bf16* x, unsigned char* codes, float* scales, int rows, int cols) {
  const int warps = pieces(cols, 32 * packs_per_thread * pack_size);
  quantise<<<rows, warps * 32>>>(x, codes, scales, cols);
}
