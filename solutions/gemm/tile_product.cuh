// The product of gemm/double_buffering, for one tile of C and any part of K. It takes A transposed,
// so that asynchronous copies can fetch both tiles and no register holds them on the way.
#pragma once

#include <cuda_pipeline.h>

// A block computes tile_rows x tile_cols elements of C, and steps along K by tile_depth.
constexpr int tile_rows = 128;
constexpr int tile_cols = 128;
constexpr int tile_depth = 16;
constexpr int rows_per_thread = 8;
constexpr int cols_per_thread = 8;
constexpr int blocks_per_sm = 2;

constexpr int threads_down = tile_rows / rows_per_thread;
constexpr int threads_across = tile_cols / cols_per_thread;
constexpr int threads_per_block = threads_down * threads_across;

// A thread's results come in pieces of 4 x 4. Its warp lays one piece of each lane side by side,
// and repeats that pattern over a tile of its own.
constexpr int lanes_across = 8;
constexpr int lanes_down = 32 / lanes_across;
constexpr int row_step = 4 * lanes_down;
constexpr int col_step = 4 * lanes_across;

// Where this thread's first piece lies in the block's tile: x is the column, and y the row.
__device__ int2 thread_corner() {
  constexpr int warps_across = threads_across / lanes_across;
  const int warp = threadIdx.x / 32;
  const int lane = threadIdx.x % 32;
  // The zigzag: lane ^ 1 is in the same column and lane ^ 2 in the same row, so the lanes ask for
  // both tiles' values in pairs.
  const int lane_row = lane % 2 + lane / (2 * lanes_across) * 2;
  const int lane_col = lane / 2 % lanes_across;
  return make_int2(warp % warps_across * lanes_across * cols_per_thread + lane_col * 4,
                   warp / warps_across * lanes_down * rows_per_thread + lane_row * 4);
}

// A's tile is transposed, so that a thread's values for one k are neighbours.
struct alignas(16) Tiles {
  float a[tile_depth][tile_rows];
  float b[tile_depth][tile_cols];
};

// A thread's values of both tiles for one k.
struct alignas(16) Fragments {
  float a[rows_per_thread];
  float b[cols_per_thread];
};

using Sums = float[rows_per_thread][cols_per_thread];

// The four floats that start at `first`, which must lie at a multiple of 16 bytes.
__device__ float4& four(float& first) {
  return reinterpret_cast<float4&>(first);
}
__device__ const float4& four(const float& first) {
  return reinterpret_cast<const float4&>(first);
}

// How a block shares out a part of a matrix, four floats to a thread and several rows to a pass.
template <int height, int width>
struct Share {
  static constexpr int rows_per_pass = threads_per_block / (width / 4);
  static constexpr int passes = height / rows_per_pass;
  static_assert(passes * rows_per_pass == height, "The block must cover a tile in whole passes.");

  __device__ static int row(int pass) { return threadIdx.x / (width / 4) + pass * rows_per_pass; }
  __device__ static int col() { return threadIdx.x % (width / 4) * 4; }
};
using AShare = Share<tile_depth, tile_rows>;
using BShare = Share<tile_depth, tile_cols>;

// Starts the copies of both tiles. At and B point at the first floats that this thread copies.
__device__ void fetch(Tiles& tiles, const float* At, const float* B, int M, int N) {
#pragma unroll
  for (int pass = 0; pass < AShare::passes; ++pass) {
    __pipeline_memcpy_async(&tiles.a[AShare::row(pass)][AShare::col()],
                            &At[pass * AShare::rows_per_pass * M], 16);
  }
#pragma unroll
  for (int pass = 0; pass < BShare::passes; ++pass) {
    __pipeline_memcpy_async(&tiles.b[BShare::row(pass)][BShare::col()],
                            &B[pass * BShare::rows_per_pass * N], 16);
  }
  __pipeline_commit();
}

__device__ void read_fragments(Fragments& fragments, const Tiles& tiles, int k, int2 corner) {
#pragma unroll
  for (int piece = 0; piece < rows_per_thread / 4; ++piece) {
    four(fragments.a[4 * piece]) = four(tiles.a[k][corner.y + piece * row_step]);
  }
#pragma unroll
  for (int piece = 0; piece < cols_per_thread / 4; ++piece) {
    four(fragments.b[4 * piece]) = four(tiles.b[k][corner.x + piece * col_step]);
  }
}

// Every other row runs backwards, so that each multiply-add shares an operand with the one before,
// and the core need not read it from the registers again.
__device__ void add_outer_product(Sums& sums, const Fragments& fragments) {
#pragma unroll
  for (int i = 0; i < rows_per_thread; ++i) {
#pragma unroll
    for (int turn = 0; turn < cols_per_thread; ++turn) {
      const int j = i % 2 == 0 ? turn : cols_per_thread - 1 - turn;
      sums[i][j] += fragments.a[i] * fragments.b[j];
    }
  }
}

// C points at the thread's first result. `adds` says that it already holds a part of the sums.
__device__ void store_sums(float* C, int N, const Sums& sums, bool adds) {
#pragma unroll
  for (int i = 0; i < rows_per_thread; ++i) {
#pragma unroll
    for (int j = 0; j < cols_per_thread; j += 4) {
      float4& target = four(C[(i / 4 * row_step + i % 4) * N + j / 4 * col_step]);
      const float4 old = adds ? target : float4{};
      target = make_float4(old.x + sums[i][j], old.y + sums[i][j + 1], old.z + sums[i][j + 2],
                           old.w + sums[i][j + 3]);
    }
  }
}

// Adds `depth` values of k to the sums. At and B point at the corners of the first tiles. Every
// thread must call it.
__device__ void multiply(Sums& sums, const float* __restrict__ At, const float* __restrict__ B,
                         int M, int N, int depth) {
  __shared__ Tiles tiles[2];
  const int2 corner = thread_corner();
  At += AShare::row(0) * M + AShare::col();
  B += BShare::row(0) * N + BShare::col();

  __syncthreads();  // The call before may still be reading the tiles.
  fetch(tiles[0], At, B, M, N);
  __pipeline_wait_prior(0);
  __syncthreads();  // Nobody reads the first tiles until everybody has filled them.
  Fragments fragments[2];
  read_fragments(fragments[0], tiles[0], 0, corner);

  int current = 0;
  for (int first_k = 0; first_k < depth; first_k += tile_depth) {
    // The last step fetches its own tiles again, which costs less than a branch in every step.
    const int next_k = min(first_k + tile_depth, depth - tile_depth);
    fetch(tiles[current ^ 1], At + next_k * M, B + next_k * N, M, N);
#pragma unroll
    for (int k = 0; k < tile_depth; ++k) {
      if (k == tile_depth - 1) {
        // After this barrier the next tiles are full, and these are free to be refilled.
        current ^= 1;
        __pipeline_wait_prior(0);
        __syncthreads();
      }
      read_fragments(fragments[(k + 1) % 2], tiles[current], (k + 1) % tile_depth, corner);
      add_outer_product(sums, fragments[k % 2]);
    }
  }
}

// Transposes a square of 32 x 32 with a block of 32 x 4 threads.
__global__ void transpose(const float* __restrict__ A, float* At, int M, int K) {
  __shared__ float square[32][33];
  A += blockIdx.x * 32 * K + blockIdx.y * 32;
  At += blockIdx.y * 32 * M + blockIdx.x * 32;
#pragma unroll
  for (int row = 0; row < 32; row += 4) {
    square[row + threadIdx.y][threadIdx.x] = A[(row + threadIdx.y) * K + threadIdx.x];
  }
  __syncthreads();  // Each thread stores what others have loaded.
#pragma unroll
  for (int row = 0; row < 32; row += 4) {
    At[(row + threadIdx.y) * M + threadIdx.x] = square[threadIdx.x][row + threadIdx.y];
  }
}
