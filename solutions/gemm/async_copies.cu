// C = A * B with a ring of tiles that cp.async fills while the tensor cores work.
#include <cuda_bf16.h>
#include <cuda_pipeline.h>

#include <cstdint>

using bf16 = __nv_bfloat16;

// A block computes tile_rows x tile_cols elements of C, and each of its warps warp_rows x
// warp_cols.
constexpr int tile_rows = 128;
constexpr int tile_cols = 256;  // tune: 128, 256
constexpr int warp_rows = 64;
constexpr int warp_cols = 64;
constexpr int blocks_per_sm = 1;
constexpr int most_stages = 4;  // tune: 2, 3, 4

// A row of a tile is 8 chunks of 8 elements: 128 bytes, once round the banks.
constexpr int tile_depth = 64;
constexpr int warps_across = tile_cols / warp_cols;
constexpr int threads_per_block = tile_rows / warp_rows * warps_across * 32;

struct Tiles {
  uint4 a[tile_rows][8];
  uint4 b[tile_cols][8];
};

// The ring has as many stages as the card's shared memory holds: 4 on an H100, 3 on an A100, and 2
// on the others. `solve` makes room for at least as many.
#if __CUDA_ARCH__ == 900
constexpr int stages = most_stages;
#elif __CUDA_ARCH__ == 800
constexpr int stages = most_stages < 3 ? most_stages : 3;
#else
constexpr int stages = 2;
#endif

// Where a row keeps a chunk. Eight rows in a run keep the same chunk in eight different places, so
// ldmatrix meets no bank conflict, and no byte goes on padding.
__device__ int swizzle(int row, int chunk) {
  return chunk ^ (row % 8);
}

// Loads four 8 x 8 matrices. Lane 8 * m + r points at row r of matrix m. Every lane gets two
// neighbouring elements of each, from row lane / 4.
__device__ void ldmatrix(uint32_t (&matrices)[4], const uint4* row) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(matrices[0]), "=r"(matrices[1]), "=r"(matrices[2]), "=r"(matrices[3])
               : "r"(static_cast<uint32_t>(__cvta_generic_to_shared(row)))
               : "memory");
}

// sums (16 x 8) += a (16 x 16) * b (16 x 8). b_low holds k = 0 to 7, and b_high the rest.
__device__ void mma(float (&sums)[4], const uint32_t (&a)[4], uint32_t b_low, uint32_t b_high) {
  asm("mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b_low), "r"(b_high));
}

// Starts to fill a tile from a matrix whose rows hold K elements.
template <int height>
__device__ void load_tile(uint4 (&tile)[height][8], const bf16* corner, int K) {
  constexpr int rows_per_pass = threads_per_block / 8;
  static_assert(height % rows_per_pass == 0, "The block must cover the tile in whole passes.");
  const int row = threadIdx.x / 8;
  const int chunk = threadIdx.x % 8;
  const int place = swizzle(row, chunk);  // The same in every pass.
  const bf16* first = &corner[row * K + chunk * 8];
#pragma unroll
  for (int offset = 0; offset < height; offset += rows_per_pass) {
    __pipeline_memcpy_async(&tile[row + offset][place], &first[offset * K], 16);
  }
}

using Sums = float[warp_rows / 16][warp_cols / 8][4];

// A warp's pieces of both tiles, of 16 x 16 each, for two chunks of k.
struct Fragments {
  uint32_t a[warp_rows / 16][4];
  uint32_t b[warp_cols / 16][4];
};

__device__ void read_fragments(Fragments& fragments, const Tiles& tiles, int chunk, int warp_row,
                               int warp_col) {
  // A piece is four matrices. mma wants A's column by column, and Bt's row by row.
  const int lane = threadIdx.x % 32;
  const int a_row = warp_row + lane % 16;
  const int b_row = warp_col + lane % 8 + lane / 16 * 8;
  // Each of this lane's rows is lane % 8 past a multiple of 8, so one place serves for them all.
  const int a_place = swizzle(lane, chunk + lane / 16);
  const int b_place = swizzle(lane, chunk + lane / 8 % 2);
#pragma unroll
  for (int i = 0; i < warp_rows / 16; ++i) {
    ldmatrix(fragments.a[i], &tiles.a[a_row + i * 16][a_place]);
  }
#pragma unroll
  for (int j = 0; j < warp_cols / 16; ++j) {
    ldmatrix(fragments.b[j], &tiles.b[b_row + j * 16][b_place]);
  }
}

__device__ void add_outer_product(Sums& sums, const Fragments& fragments) {
#pragma unroll
  for (int i = 0; i < warp_rows / 16; ++i) {
#pragma unroll
    for (int j = 0; j < warp_cols / 16; ++j) {
      // A piece of Bt is 16 columns of B, and mma takes 8.
      mma(sums[i][2 * j], fragments.a[i], fragments.b[j][0], fragments.b[j][1]);
      mma(sums[i][2 * j + 1], fragments.a[i], fragments.b[j][2], fragments.b[j][3]);
    }
  }
}

// Of each 16 x 8 result, a lane holds two neighbours in row lane / 4, and the two 8 rows below.
__device__ void store_sums(bf16* corner, int N, const Sums& sums) {
  const int lane = threadIdx.x % 32;
#pragma unroll
  for (int i = 0; i < warp_rows / 16; ++i) {
#pragma unroll
    for (int j = 0; j < warp_cols / 8; ++j) {
      bf16* pair = &corner[(i * 16 + lane / 4) * N + j * 8 + lane % 4 * 2];
      const float(&four)[4] = sums[i][j];
      reinterpret_cast<__nv_bfloat162&>(pair[0]) = __floats2bfloat162_rn(four[0], four[1]);
      reinterpret_cast<__nv_bfloat162&>(pair[8 * N]) = __floats2bfloat162_rn(four[2], four[3]);
    }
  }
}

__global__ void __launch_bounds__(threads_per_block, blocks_per_sm)
    gemm(const bf16* __restrict__ A, const bf16* __restrict__ Bt, bf16* C, int N, int K) {
  extern __shared__ Tiles ring[];

  A += blockIdx.y * tile_rows * K;
  Bt += blockIdx.x * tile_cols * K;
  C += blockIdx.y * tile_rows * N + blockIdx.x * tile_cols;

  const int warp = threadIdx.x / 32;
  const int warp_row = warp / warps_across * warp_rows;
  const int warp_col = warp % warps_across * warp_cols;
  Sums sums = {};

  // Every step commits a group, an empty one past the end of K, so that the count below holds.
  const int steps = K / tile_depth;
  const auto start_loading = [&](int step) {
    if (step < steps) {
      load_tile(ring[step % stages].a, A + step * tile_depth, K);
      load_tile(ring[step % stages].b, Bt + step * tile_depth, K);
    }
    __pipeline_commit();
  };
  for (int step = 0; step < stages - 1; ++step) {
    start_loading(step);
  }

  // This thread's copies for a step have landed once only the later groups are pending. After the
  // barrier, everybody's have.
  const auto wait_for_next_stage = [] {
    __pipeline_wait_prior(stages - 2);
    __syncthreads();
  };
  wait_for_next_stage();
  Fragments fragments[2];
  read_fragments(fragments[0], ring[0], 0, warp_row, warp_col);

  for (int step = 0; step < steps; ++step) {
    // This refills the stage of the step before, which everybody had read by the last barrier.
    start_loading(step + stages - 1);
    // Fragments are read one slice ahead, so the last slice reads from the next stage.
#pragma unroll
    for (int slice = 0; slice < 4; ++slice) {
      if (slice == 3) {
        wait_for_next_stage();
      }
      read_fragments(fragments[(slice + 1) % 2], ring[(step + slice / 3) % stages],
                     (slice + 1) % 4 * 2, warp_row, warp_col);
      add_outer_product(sums, fragments[slice % 2]);
    }
  }
  store_sums(&C[warp_row * N + warp_col], N, sums);
}

void solve(const bf16* A, const bf16* Bt, bf16* C, int M, int N, int K) {
  // A block gets more than 48 KiB of shared memory only if it is dynamic, and asked for.
  int room = 0;
  cudaDeviceGetAttribute(&room, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0);
  constexpr int stage_bytes = sizeof(Tiles);
  const int shared_bytes = min(most_stages, room / stage_bytes) * stage_bytes;
  cudaFuncSetAttribute(gemm, cudaFuncAttributeMaxDynamicSharedMemorySize, shared_bytes);
  gemm<<<dim3(N / tile_cols, M / tile_rows), threads_per_block, shared_bytes>>>(A, Bt, C, N, K);
}
