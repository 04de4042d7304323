// C = A * B in FP8, in persistent blocks. The scales are the same for every k, so they are applied
// once, to the finished sums.
#include "reductions.cuh"
#include "warpgroups.cuh"

// A block computes 128 x 256 elements of C: 64 rows for each of two warpgroups. The blocks of a
// cluster lie one above the other, and share the loading of Bt.
constexpr int tile_rows = 128;
constexpr int tile_cols = 256;
constexpr int tile_depth = 128;  // A row of a box is 128 bytes, whatever they hold.
constexpr int stages = 4;
constexpr int cluster_blocks = 2;  // tune: 1, 2
constexpr int band_height = 8;     // tune: 4, 8, 16
constexpr int consumer_warps = 8;
constexpr int threads_per_block = (consumer_warps + 4) * 32;  // The last warpgroup is the producer.

struct alignas(1024) Tiles {
  unsigned char a[tile_rows][tile_depth];
  unsigned char b[tile_cols][tile_depth];
};

struct Shared {
  Tiles ring[stages];
  Outbox outboxes[consumer_warps];
  Barrier full[stages];   // A phase ends when the stage's tiles have landed.
  Barrier empty[stages];  // A phase ends when the cluster's consumers have finished with them.
};

// Calls visit(row, col) for each tile of C that this block has. Clusters go down a band of
// band_height before they move right, so that L2 serves most loads.
template <typename Visit>
__device__ void for_each_tile(int M, int N, Visit visit) {
  const int down = M / (tile_rows * cluster_blocks);
  const int across = N / tile_cols;
  for (int job = blockIdx.x / cluster_blocks; job < down * across;
       job += gridDim.x / cluster_blocks) {
    const int top = job / (band_height * across) * band_height;
    const int height = min(band_height, down - top);
    const int within = job - top * across;
    visit(((top + within % height) * cluster_blocks + blockIdx.x % cluster_blocks) * tile_rows,
          within / height * tile_cols);
  }
}

__device__ void produce(Shared& shared, const CUtensorMap& a_map, const CUtensorMap& b_map, int M,
                        int N, int K) {
  const int share = blockIdx.x % cluster_blocks * (tile_cols / cluster_blocks);
  unsigned turn = 0;
  for_each_tile(M, N, [&](int row, int col) {
    for (int k = 0; k < K; k += tile_depth, ++turn) {
      Tiles& tiles = shared.ring[turn % stages];
      Barrier& full = shared.full[turn % stages];
      wait(shared.empty[turn % stages], turn / stages - 1);
      arrive_and_expect(full, sizeof(Tiles));
      load_box(tiles.a, a_map, row, k, full);
      multicast_box(tiles.b[share], b_map, col + share, k, full, cluster_blocks);
    }
  });
}

// Of each 8 columns j, a lane has columns lane % 4 * 2 and the next, in row lane / 4 of its warp's
// 16 at [j][0] and [j][1], and in the row 8 below at [j][2] and [j][3].
using Sums = float[tile_cols / 8][4];

// Starts to add the product of 64 rows of A's tile and all of Bt's to the sums. If `is_first`, it
// replaces them.
__device__ void start_multiplying(Sums& sums, const Tiles& tiles, int first_row, bool is_first) {
  wgmma_begin();
#pragma unroll
  for (int k = 0; k < tile_depth; k += 32) {
    wgmma_fp8(sums, &tiles.a[first_row][k], &tiles.b[0][k], !is_first || k > 0);
  }
  wgmma_commit();
}

// A warp's scales. Each lane holds those of its two rows, and of 8 of the 256 columns.
struct Scales {
  float rows[2];
  float2 cols[tile_cols / 64];

  __device__ Scales(const float* __restrict__ a_scales, const float* __restrict__ b_scales) {
    const int lane = threadIdx.x % 32;
    rows[0] = a_scales[lane / 4];
    rows[1] = a_scales[lane / 4 + 8];
#pragma unroll
    for (int part = 0; part < tile_cols / 64; ++part) {
      cols[part] = reinterpret_cast<const float2*>(b_scales)[part * 32 + lane];
    }
  }

  __device__ void apply(Sums& sums) const {
#pragma unroll
    for (int j = 0; j < tile_cols / 8; ++j) {
      const int holder = j % 8 * 4 + threadIdx.x % 4;
      const float left = __shfl_sync(all_lanes, cols[j / 8].x, holder);
      const float right = __shfl_sync(all_lanes, cols[j / 8].y, holder);
      sums[j][0] *= rows[0] * left;
      sums[j][1] *= rows[0] * right;
      sums[j][2] *= rows[1] * left;
      sums[j][3] *= rows[1] * right;
    }
  }
};

__device__ void consume(Shared& shared, const float* a_scales, const float* b_scales,
                        const CUtensorMap& c_map, int M, int N, int K) {
  const int first_row = warpgroup() * 64;
  const int warp_row = threadIdx.x / 32 * 16;
  unsigned turn = 0;
  for_each_tile(M, N, [&](int row, int col) {
    // Loaded now, the scales arrive long before they are needed.
    const Scales scales(a_scales + row + warp_row, b_scales + col);
    Sums sums;
    for (int k = 0; k < K; k += tile_depth, ++turn) {
      wait(shared.full[turn % stages], turn / stages);
      start_multiplying(sums, shared.ring[turn % stages], first_row, k == 0);
      // This batch is left running, so the tensor cores always have work. The one before has ended.
      wgmma_wait<1>();
      if (k > 0) {
        arrive_in_cluster(shared.empty[(turn - 1) % stages], cluster_blocks);
      }
    }
    wgmma_wait<0>(sums);
    arrive_in_cluster(shared.empty[(turn - 1) % stages], cluster_blocks);
    scales.apply(sums);
    send_rows(c_map, row + warp_row, col, sums, shared.outboxes[threadIdx.x / 32]);
  });
  finish_sending();
}

__global__ void __launch_bounds__(threads_per_block, 1) __cluster_dims__(cluster_blocks)
    gemm(const __grid_constant__ CUtensorMap a_map, const __grid_constant__ CUtensorMap b_map,
         const float* a_scales, const float* b_scales, const __grid_constant__ CUtensorMap c_map,
         int M, int N, int K) {
  extern __shared__ Shared memory[];
  Shared& shared = memory[0];
  if (threadIdx.x == 0) {
    for (int stage = 0; stage < stages; ++stage) {
      set_up(shared.full[stage], 1);
      set_up(shared.empty[stage], consumer_warps * cluster_blocks);
    }
  }
  sync_cluster();  // Nobody uses a barrier, in any block, before it is set up.
  if (warpgroup() < consumer_warps / 4) {
    take_registers();
    consume(shared, a_scales, b_scales, c_map, M, N, K);
  } else {
    give_registers();
    if (threadIdx.x % 128 == 0) {
      produce(shared, a_map, b_map, M, N, K);
    }
  }
  sync_cluster();  // A block's barriers must outlast the other blocks' arrivals.
}

// A is M x K and Bt is N x K, in E4M3 codes. M and N are multiples of 256, and K of 128.
void solve(const unsigned char* A, const unsigned char* Bt, const float* a_scales,
           const float* b_scales, bf16* C, int M, int N, int K) {
  int sms = 0;
  cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0);
  const int jobs = M / (tile_rows * cluster_blocks) * (N / tile_cols);
  const int clusters =
      pieces(jobs, pieces(jobs, sms / cluster_blocks));  // The fewest that need no more rounds.

  cudaFuncSetAttribute(gemm, cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(Shared));
  gemm<<<clusters * cluster_blocks, threads_per_block, sizeof(Shared)>>>(
      tensor_map(A, M, K, tile_rows), tensor_map(Bt, N, K, tile_cols / cluster_blocks), a_scales,
      b_scales, tensor_map(C, M, N, 16), M, N, K);
}
