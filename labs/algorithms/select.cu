// Keep the positive elements, in one pass. The lesson is in select.md.
#include "notices.cuh"

constexpr int threads_per_block = 256;  // tune: 128, 256, 512
constexpr int steps = 32;               // tune: 16, 32, 48
constexpr int warps_per_block = threads_per_block / 32;
constexpr int warp_share = 32 * steps;
constexpr int tile_size = warps_per_block * warp_share;

__global__ void __launch_bounds__(threads_per_block)
    keep_positive(const float* in, float* out, int* kept, Notice* notices, int* next_tile, int n) {
  const int lane = threadIdx.x % 32;
  const int tile = take_tile(next_tile);
  const int first = tile * tile_size + threadIdx.x / 32 * warp_share + lane;

  float values[steps];
#pragma unroll
  for (int step = 0; step < steps; ++step) {
    values[step] = first + 32 * step < n ? in[first + 32 * step] : 0.0f;
  }

  // TODO: Count the warp's keepers, find how many come before them, and store them and `kept`.
}

// `in` and `out` each point to n floats, and `kept` to one int, in the GPU's memory.
void solve(const float* in, float* out, int* kept, int n) {
  // The room of one more notice holds the count of the tiles that are taken.
  const int tiles = (n + tile_size - 1) / tile_size;
  Notice* notices = nullptr;
  cudaMalloc(&notices, (tiles + 1) * sizeof(Notice));
  cudaMemset(notices, 0, (tiles + 1) * sizeof(Notice));
  keep_positive<<<tiles, threads_per_block>>>(in, out, kept, notices,
                                              reinterpret_cast<int*>(notices + tiles), n);
  cudaFree(notices);
}
