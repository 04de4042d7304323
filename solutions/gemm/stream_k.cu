// C = A * B, with the last waves of tiles cut along K so that every SM finishes at the same time.
#include "tile_product.cuh"

// The work is a line of steps along K, tile after tile. The first `whole` blocks take a tile each,
// and the others share out the rest evenly, with at least a tile's worth each.
__device__ int first_step_of(int block, int whole, int tiles, int steps) {
  if (block <= whole) {
    return block * steps;
  }
  const long long shared_steps = (tiles - whole) * steps;
  return whole * steps + shared_steps * (block - whole) / (gridDim.x - whole);
}

// stored[b] says that block b has stored the first part of its last tile. The word after the last
// block's gives out the blocks' numbers, so that a block only ever waits for one that has started.
__global__ void __launch_bounds__(threads_per_block, blocks_per_sm)
    gemm(const float* __restrict__ At, const float* __restrict__ B, float* C, int* stored,
         int whole, int M, int N, int K) {
  __shared__ int block;
  if (threadIdx.x == 0) {
    block = atomicAdd(&stored[gridDim.x], 1);
  }
  __syncthreads();  // The others read what thread 0 drew.
  const int steps = K / tile_depth;
  const int tiles_across = N / tile_cols;
  const int tiles = M / tile_rows * tiles_across;
  const int begin = first_step_of(block, whole, tiles, steps);

  // Backwards: the part that the next block needs comes first, and the part that has to wait last.
  for (int end = first_step_of(block + 1, whole, tiles, steps); end > begin;) {
    const int tile = (end - 1) / steps;
    const int first = max(begin, tile * steps);
    const int first_k = (first - tile * steps) * tile_depth;
    const int row = tile / tiles_across * tile_rows;
    const int col = tile % tiles_across * tile_cols;
    Sums sums = {};
    multiply(sums, At + first_k * M + row, B + first_k * N + col, M, N, (end - first) * tile_depth);

    if (first_k > 0) {
      while (static_cast<volatile int*>(stored)[block - 1] == 0) {
      }
      __threadfence();  // Nothing of C is read from before the flag was seen.
    }
    const int2 corner = thread_corner();
    store_sums(&C[(row + corner.y) * N + col + corner.x], N, sums, first_k > 0);
    if (end % steps != 0) {
      __syncthreads();  // Thread 0 speaks for the whole block's stores.
      if (threadIdx.x == 0) {
        __threadfence();
        atomicExch(&stored[block], 1);
      }
    }
    end = first;
  }
}

// A wave is as many blocks as the GPU holds at once, but at most `wave_limit`.
void solve(const float* A, const float* B, float* C, int M, int N, int K, int wave_limit) {
  float* At = nullptr;
  cudaMalloc(&At, sizeof(float) * M * K);
  transpose<<<dim3(M / 32, K / 32), dim3(32, 4)>>>(A, At, M, K);

  const int tiles = M / tile_rows * (N / tile_cols);
  int sms = 0;
  cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0);
  const int wave = min(min(sms * blocks_per_sm, wave_limit), tiles);
  const int whole = (tiles / wave - 1) * wave;
  int* stored = nullptr;
  cudaMalloc(&stored, (whole + wave + 1) * sizeof(int));
  cudaMemset(stored, 0, (whole + wave + 1) * sizeof(int));
  gemm<<<whole + wave, threads_per_block>>>(At, B, C, stored, whole, M, N, K);
  cudaFree(stored);
  cudaFree(At);
}
