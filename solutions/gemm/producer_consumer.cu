// C = A * B with one warp that only loads and two warpgroups that only multiply. They meet at the
// ring's barriers, and the block never stops as a whole.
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
  for (int step = 0; step < steps; ++step) {
    const int stage = step % stages;
    // The consumers must have left this stage on the lap before. On the first lap there is no wait.
    wait(shared.empty[stage], step / stages - 1);
    arrive_and_expect(shared.full[stage], sizeof(Tiles));
    load_box(shared.ring[stage].a, a_map, block_row, step * tile_depth, shared.full[stage]);
    load_box(shared.ring[stage].b, b_map, block_col, step * tile_depth, shared.full[stage]);
  }
}

// One lane speaks for its warp.
__device__ void release(Shared& shared, int step) {
  if (threadIdx.x % 32 == 0) {
    arrive(shared.empty[step % stages]);
  }
}

__device__ void consume(Shared& shared, bf16* corner, int N, int steps) {
  const int first_row = warpgroup() * 64;
  Sums sums;
  for (int step = 0; step < steps; ++step) {
    wait(shared.full[step % stages], step / stages);
    start_multiplying(sums, shared.ring[step % stages], first_row, step);
    // This batch is left running, so the tensor cores always have work. The one before has ended.
    wgmma_wait<1>(sums);
    if (step > 0) {
      release(shared, step - 1);
    }
  }
  wgmma_wait<0>(sums);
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
