// y = W * x, with W in 4 bits. A warp has a row, and a lane takes one word of it at a time.
#include "packs.cuh"
#include "reductions.cuh"

constexpr int group_size = 32;  // The weights that share a scale: four words.
constexpr int warps_per_block = 4;

__global__ void gemv(const unsigned* __restrict__ weights, const bf16* __restrict__ scales,
                     const bf16* __restrict__ x, bf16* __restrict__ y, int rows, int cols) {
  const int lane = threadIdx.x % 32;
  const size_t row = blockIdx.x * warps_per_block + threadIdx.x / 32;
  if (row >= rows) {
    return;  // The whole warp leaves together.
  }

  float sum = 0.0f;
  for (int col = lane * pack_size; col < cols; col += 32 * pack_size) {
    const unsigned word = weights[(row * cols + col) / 8];
    const float scale = __bfloat162float(scales[(row * cols + col) / group_size]);
    const Pack inputs = load_pack(&x[col]);
#pragma unroll
    for (int i = 0; i < pack_size; ++i) {
      sum += (static_cast<int>(word >> 4 * i & 15) - 8) * scale * inputs.at[i];
    }
  }

  sum = warp_sum(sum);
  if (lane == 0) {
    y[row] = __float2bfloat16(sum);
  }
}

// `weights` is rows x cols / 8, and `scales` is rows x cols / 32. cols is a multiple of 32.
void solve(const unsigned* weights, const bf16* scales, const bf16* x, bf16* y, int rows,
           int cols) {
  const int blocks = pieces(rows, warps_per_block);
  gemv<<<blocks, warps_per_block * 32>>>(weights, scales, x, y, rows, cols);
}
