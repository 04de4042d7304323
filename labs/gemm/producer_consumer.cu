// C = A * B with producer and consumer warps. The lesson is in producer_consumer.md.
#include "hopper.cuh"

// A block computes 128 x 256 elements of C: 64 rows for each of two warpgroups.
constexpr int tile_rows = 128;
constexpr int tile_cols = 256;
constexpr int stages = 4;        // tune: 2, 3, 4
constexpr int band_height = 16;  // tune: 1, 4, 8, 16, 32

// The consumers' warps come first, because a warpgroup starts at a multiple of 128 threads.
constexpr int consumer_warps = 8;
constexpr int threads_per_block = (consumer_warps + 1) * 32;

struct alignas(1024) Tiles {
  TileRow a[tile_rows];
  TileRow b[tile_cols];
};

struct Shared {
  Tiles ring[stages];
  Barrier full[stages];   // A phase ends when the stage's tiles have landed.
  Barrier empty[stages];  // A phase ends when every consumer warp has finished with them.
};

// Starts to add the product of 64 rows of A's tile and all of Bt's to the warpgroup's sums. The
// very first product replaces them, so they need no clearing.
__device__ void start_multiplying(Sums& sums, const Tiles& tiles, int first_row, int step) {
  wgmma_begin();
#pragma unroll
  for (int k = 0; k < tile_depth; k += 16) {
    wgmma(sums, &tiles.a[first_row][k], &tiles.b[0][k], step > 0 || k > 0);
  }
  wgmma_commit();
}

__device__ void produce(Shared& shared, const CUtensorMap& a_map, const CUtensorMap& b_map,
                        int block_row, int block_col, int steps) {
  // TODO: In each step, wait until the stage is empty, and start to fill it.
}

__device__ void consume(Shared& shared, bf16* corner, int N, int steps) {
  const int first_row = warpgroup() * 64;
  Sums sums;
  // TODO: In each step, wait until the stage is full, start multiplying, and release the last.

  store_sums(&corner[first_row * N], N, sums);
}

__global__ void __launch_bounds__(threads_per_block)
    gemm(const __grid_constant__ CUtensorMap a_map, const __grid_constant__ CUtensorMap b_map,
         bf16* C, int M, int N, int K) {
  // Blocks start in the order of x, then y, then z: down a band, along it, and on to the next.
  const int block_row = (blockIdx.z * band_height + blockIdx.x) * tile_rows;
  const int block_col = blockIdx.y * tile_cols;
  if (block_row >= M) {
    return;  // The last band may be lower.
  }

  extern __shared__ Shared memory[];
  Shared& shared = memory[0];
  if (threadIdx.x == 0) {
    for (int stage = 0; stage < stages; ++stage) {
      set_up(shared.full[stage], 1);
      set_up(shared.empty[stage], consumer_warps);
    }
  }
  // Nobody uses a barrier before it is set up.
  __syncthreads();

  if (threadIdx.x < consumer_warps * 32) {
    consume(shared, &C[block_row * N + block_col], N, K / tile_depth);
  } else if (threadIdx.x % 32 == 0) {
    produce(shared, a_map, b_map, block_row, block_col, K / tile_depth);
  }
}

void solve(const bf16* A, const bf16* Bt, bf16* C, int M, int N, int K) {
  const int bands = (M / tile_rows + band_height - 1) / band_height;
  cudaFuncSetAttribute(gemm, cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(Shared));
  gemm<<<dim3(band_height, N / tile_cols, bands), threads_per_block, sizeof(Shared)>>>(
      tensor_map(A, M, K, tile_rows), tensor_map(Bt, N, K, tile_cols), C, M, N, K);
}
