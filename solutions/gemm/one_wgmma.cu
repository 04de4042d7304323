// C = A * B where K is 64. A warpgroup lays out both tiles by hand, and multiplies them with wgmma.
#include "hopper.cuh"

constexpr int tile_rows = 64;
constexpr int tile_cols = 256;
constexpr int threads_per_block = 128;  // One warpgroup.

// Copies rows of 64 elements in pieces of 16 bytes, and swizzles them as TMA would.
__device__ void fill(TileRow* tile, const bf16* matrix, int rows) {
  for (int index = threadIdx.x; index < rows * 8; index += threads_per_block) {
    const int row = index / 8;
    const int place = index % 8 ^ row % 8;
    reinterpret_cast<uint4*>(tile[row])[place] = reinterpret_cast<const uint4*>(matrix)[index];
  }
}

__global__ void __launch_bounds__(threads_per_block)
    gemm(const bf16* A, const bf16* Bt, bf16* C, int N) {
  __shared__ alignas(1024) TileRow a[tile_rows];
  __shared__ alignas(1024) TileRow b[tile_cols];
  const int block_row = blockIdx.y * tile_rows;
  const int block_col = blockIdx.x * tile_cols;
  fill(a, &A[block_row * tile_depth], tile_rows);
  fill(b, &Bt[block_col * tile_depth], tile_cols);

  // wgmma sees a thread's stores only after its fence, and other threads' only after the barrier.
  asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
  __syncthreads();

  Sums sums;
  wgmma_begin();
#pragma unroll
  for (int k = 0; k < tile_depth; k += 16) {
    wgmma(sums, &a[0][k], &b[0][k], k > 0);
  }
  wgmma_commit();
  wgmma_wait<0>(sums);
  store_sums(&C[block_row * N + block_col], N, sums);
}

void solve(const bf16* A, const bf16* Bt, bf16* C, int M, int N, int K) {
  gemm<<<dim3(N / tile_cols, M / tile_rows), threads_per_block>>>(A, Bt, C, N);
}
