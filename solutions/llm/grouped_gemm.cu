// The products of all experts in one launch. Each block finds its own expert from the counts.
#include "packs.cuh"
#include "reductions.cuh"
#include "tiles.cuh"

// A block computes up to 32 rows of 128 columns, and each of its warps some of the columns.
constexpr int tile_rows = 32;
constexpr int tile_cols = 128;
constexpr int warp_cols = 32;    // tune: 8, 16, 32
constexpr int tile_depth = 128;  // tune: 64, 128, 256
constexpr int threads_per_block = tile_cols / warp_cols * 32;

// One block's share of y = x * transposed weights, for the first `rows` rows of x, up to 32.
//
// A sum over k may go in any order, if both sides agree. So a lane just loads a pack of its row,
// and passes its four words to two `mma` calls as they come. No shared memory is needed.
__device__ void multiply_tile(const bf16* __restrict__ x, const bf16* __restrict__ weights,
                              bf16* __restrict__ y, int rows, int N, int K) {
  const int lane_row = threadIdx.x % 32 / 4;
  const int lane_k = threadIdx.x % 4 * pack_size;
  const int first_col = blockIdx.x * tile_cols + threadIdx.x / 32 * warp_cols;

  float sums[tile_rows / 16][warp_cols / 8][4] = {};
  for (int first_k = 0; first_k < K; first_k += tile_depth) {
    // The weights come from memory, and x from the cache. So all the weights are asked for first.
    uint4 b[tile_depth / 32][warp_cols / 8];
#pragma unroll
    for (int j = 0; j < warp_cols / 8; ++j) {
#pragma unroll
      for (int step = 0; step < tile_depth / 32; ++step) {
        const int k = first_k + step * 32 + lane_k;
        b[step][j] = k < K ? load_bits(&weights[(first_col + j * 8 + lane_row) * K + k]) : uint4{};
      }
    }
#pragma unroll
    for (int step = 0; step < tile_depth / 32; ++step) {
      if (first_k + step * 32 >= K) {
        break;
      }
      const int k = first_k + step * 32 + lane_k;
#pragma unroll
      for (int i = 0; i < tile_rows / 16; ++i) {
        const int row = i * 16 + lane_row;
        const uint4 top = row < rows ? load_bits(&x[row * K + k]) : uint4{};
        const uint4 bottom = row + 8 < rows ? load_bits(&x[(row + 8) * K + k]) : uint4{};
#pragma unroll
        for (int j = 0; j < warp_cols / 8; ++j) {
          mma(sums[i][j], {top.x, bottom.x, top.y, bottom.y}, b[step][j].x, b[step][j].y);
          mma(sums[i][j], {top.z, bottom.z, top.w, bottom.w}, b[step][j].z, b[step][j].w);
        }
      }
    }
  }

#pragma unroll
  for (int eighth = 0; eighth < tile_rows / 8; ++eighth) {
    const int row = eighth * 8 + lane_row;
#pragma unroll
    for (int j = 0; j < warp_cols / 8; ++j) {
      const float* pair = &sums[eighth / 2][j][eighth % 2 * 2];
      const int col = first_col + j * 8 + threadIdx.x % 4 * 2;
      if (row < rows) {
        reinterpret_cast<unsigned&>(y[row * N + col]) = rounded_pair(pair[0], pair[1]);
      }
    }
  }
}

__global__ void all_experts(const bf16* x, const bf16* weights, const int* counts, bf16* y,
                            int experts, int N, int K) {
  // Tiles are numbered through the experts in order. This walk is short beside the product.
  int tile = blockIdx.y;
  size_t first_row = 0;
  for (int expert = 0; expert < experts; ++expert) {
    const int count = counts[expert];
    if (tile < pieces(count, tile_rows)) {
      first_row += tile * tile_rows;
      multiply_tile(x + first_row * K, weights + static_cast<size_t>(expert) * N * K,
                    y + first_row * N, count - tile * tile_rows, N, K);
      return;
    }
    tile -= pieces(count, tile_rows);
    first_row += count;
  }
}

// x is rows x K, with the rows of expert 0 first. `weights` is experts x N x K, and y is rows x N.
// `counts` has the rows of each expert, and lies in the GPU's memory too.
void solve(const bf16* x, const bf16* weights, const int* counts, bf16* y, int rows, int experts,
           int N, int K) {
  // Each expert has at most one tile that is not full. Blocks that find no tile just end.
  const dim3 grid(N / tile_cols, rows / tile_rows + experts);
  all_experts<<<grid, threads_per_block>>>(x, weights, counts, y, experts, N, K);
}
