// C = A * B, with a block for each tile. The lesson is in stream_k.md.
#include "tile_product.cuh"

__global__ void __launch_bounds__(threads_per_block, blocks_per_sm)
    gemm(const float* __restrict__ At, const float* __restrict__ B, float* C, int M, int N, int K) {
  const int tile = blockIdx.x;
  const int tiles_across = N / tile_cols;
  const int row = tile / tiles_across * tile_rows;
  const int col = tile % tiles_across * tile_cols;
  Sums sums = {};
  multiply(sums, At + row, B + col, M, N, K);
  const int2 corner = thread_corner();
  store_sums(&C[(row + corner.y) * N + col + corner.x], N, sums, false);
}

// A wave is as many blocks as the GPU holds at once, but at most `wave_limit`.
void solve(const float* A, const float* B, float* C, int M, int N, int K, int wave_limit) {
  float* At = nullptr;
  cudaMalloc(&At, sizeof(float) * M * K);
  transpose<<<dim3(M / 32, K / 32), dim3(32, 4)>>>(A, At, M, K);

  const int tiles = M / tile_rows * (N / tile_cols);
  gemm<<<tiles, threads_per_block>>>(At, B, C, M, N, K);
  cudaFree(At);
}
