// y = W * x, with W in 4 bits. The lesson is in gemv_int4.md.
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
  // TODO: Add this lane's share of the row's products to `sum`.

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
