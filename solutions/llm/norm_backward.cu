// The backward pass of RMSNorm. A block takes many rows, and a thread keeps the same pack of
// columns in all of them, so its share of d_gain grows in registers.
#include "packs.cuh"
#include "reductions.cuh"

constexpr float epsilon = 1e-5f;
constexpr int max_dim = 4096;
constexpr int max_warps = max_dim / pack_size / 32;
constexpr int rows_per_block = 16;  // tune: 16, 32, 64

// Two sums over the block, for the price of one barrier. Calls must alternate between sides 0 and
// 1, so that a warp which runs ahead overwrites nothing that another has yet to read.
__device__ float2 two_block_sums(float first, float second, int side) {
  __shared__ float2 warp_sums[2][max_warps];
  const float2 ours{warp_sum(first), warp_sum(second)};
  if (threadIdx.x % 32 == 0) {
    warp_sums[side][threadIdx.x / 32] = ours;
  }
  __syncthreads();  // Every warp reads the sums of all.
  const int warp = threadIdx.x % max_warps;
  const float2 theirs = warp < blockDim.x / 32 ? warp_sums[side][warp] : float2{};
  return {warp_sum(theirs.x, max_warps), warp_sum(theirs.y, max_warps)};
}

__global__ void __launch_bounds__(max_warps * 32, 2)
    norm_backward(const bf16* __restrict__ x, const bf16* __restrict__ gain,
                  const bf16* __restrict__ d_out, bf16* __restrict__ d_x, float* d_gain, int rows,
                  int dim) {
  const int col = threadIdx.x * pack_size;
  const int first_row = blockIdx.x * rows_per_block;
  const int end_row = min(rows, first_row + rows_per_block);
  // A thread past the end of the row works on zeros, since the sums need every thread.
  const auto load = [&](const bf16* matrix, size_t row) {
    return col < dim && row < end_row ? load_bits(&matrix[row * dim + col]) : uint4{};
  };

  const Pack gains = widen(load(gain, 0));
  Pack sums = {};
  uint4 next_values = load(x, first_row);
  uint4 next_slopes = load(d_out, first_row);
  for (int row = first_row; row < end_row; ++row) {
    const Pack values = widen(next_values);
    const Pack slopes = widen(next_slopes);
    // The next row is on its way while the block waits at this row's barrier.
    next_values = load(x, row + 1);
    next_slopes = load(d_out, row + 1);

    float squares = 0.0f;
    float products = 0.0f;
#pragma unroll
    for (int i = 0; i < pack_size; ++i) {
      squares += values.at[i] * values.at[i];
      products += values.at[i] * (slopes.at[i] * gains.at[i]);
    }
    const float2 totals = two_block_sums(squares, products, row % 2);
    const float scale = rsqrtf(__fdividef(totals.x, dim) + epsilon);
    const float pull = __fdividef(totals.y, dim) * scale * scale;

    Pack results;
#pragma unroll
    for (int i = 0; i < pack_size; ++i) {
      results.at[i] = scale * (slopes.at[i] * gains.at[i] - values.at[i] * pull);
      sums.at[i] += slopes.at[i] * values.at[i] * scale;
    }
    if (col < dim) {
      store_pack(&d_x[static_cast<size_t>(row) * dim + col], results);
    }
  }

  // The sums change hands, so that neighbouring lanes add to neighbouring floats.
  __shared__ Pack block_sums[max_dim / pack_size];
  block_sums[threadIdx.x] = sums;
  __syncthreads();
  for (int place = threadIdx.x; place < dim; place += blockDim.x) {
    atomicAdd(&d_gain[place], block_sums[place / pack_size].at[place % pack_size]);
  }
}

// `gain` and d_gain have dim elements, and the others rows x dim. dim is a multiple of 8, and at
// most 4096.
void solve(const bf16* x, const bf16* gain, const bf16* d_out, bf16* d_x, float* d_gain, int rows,
           int dim) {
  cudaMemset(d_gain, 0, dim * sizeof(float));
  const int warps = pieces(dim, 32 * pack_size);
  norm_backward<<<pieces(rows, rows_per_block), warps * 32>>>(x, gain, d_out, d_x, d_gain, rows,
                                                              dim);
}
