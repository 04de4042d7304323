// Scan any number of ints in one pass. The lesson is in look_back.md.
#include "scans.cuh"

constexpr int threads_per_block = 128;  // tune: 128, 256, 512
constexpr int groups_per_thread = 16;   // tune: 4, 8, 12, 16
constexpr int warp_share = 32 * 4 * groups_per_thread;
constexpr int tile_size = threads_per_block / 32 * warp_share;

// What a tile has made known: a state and a sum. They share a word, so they arrive together.
using Status = unsigned long long;
enum State { nothing, own_total, running_total };

// Many blocks ask for a status while its neighbours are being written. It comes back sooner from a
// sector of its own.
struct alignas(32) Notice {
  volatile Status status;
};

__device__ Status status_of(State state, int sum) {
  return static_cast<Status>(state) << 32 | static_cast<unsigned>(sum);
}
__device__ State state_in(Status status) {
  return static_cast<State>(status >> 32);
}
__device__ int sum_in(Status status) {
  return static_cast<int>(status);
}

// Returns the sum of all earlier tiles, at least to lane 0, and makes this tile's sums known. All
// the lanes of one warp call it.
__device__ int look_back(Notice* notices, int tile, int total) {
  return 0;  // TODO: This is right for tile 0 only.
}

__global__ void __launch_bounds__(threads_per_block)
    scan(const int4* in, int4* out, Notice* notices, int* next_tile, int groups) {
  __shared__ int before_tile;
  const int tile = take_tile(next_tile);
  // In each step a warp takes 32 groups of four ints, side by side.
  const int first = (tile * tile_size + threadIdx.x / 32 * warp_share) / 4 + threadIdx.x % 32;

  int4 values[groups_per_thread];
  int sum = 0;
#pragma unroll
  for (int step = 0; step < groups_per_thread; ++step) {
    values[step] = first + 32 * step < groups ? in[first + 32 * step] : int4{};
  }
#pragma unroll
  for (int step = 0; step < groups_per_thread; ++step) {
    values[step].y += values[step].x;
    values[step].z += values[step].y;
    values[step].w += values[step].z;
    sum += values[step].w;
  }

  // Other blocks wait for the tile's total, so that comes first, and the rest of the scan later.
  const Sums sums = scan_warps(warp_sum(sum));
  if (threadIdx.x < 32) {
    const int before = look_back(notices, tile, sums.total);
    if (threadIdx.x == 0) {
      before_tile = before;
    }
  }
  __syncthreads();  // All warps need what the first has found.

  int before_step = before_tile + sums.before;
#pragma unroll
  for (int step = 0; step < groups_per_thread; ++step) {
    const int4 group = values[step];
    const int up_to = before_step + warp_scan(group.w);
    const int before = up_to - group.w;
    if (first + 32 * step < groups) {
      out[first + 32 * step] =
          make_int4(before + group.x, before + group.y, before + group.z, up_to);
    }
    before_step = __shfl_sync(all_lanes, up_to, 31);
  }
}

// `in` and `out` each point to n ints in the GPU's memory, and n is a multiple of 4.
void solve(const int* in, int* out, int n) {
  // The room of one more notice holds the count of the tiles that are taken. One memset clears all.
  const int tiles = (n + tile_size - 1) / tile_size;
  Notice* notices = nullptr;
  cudaMalloc(&notices, (tiles + 1) * sizeof(Notice));
  cudaMemset(notices, 0, (tiles + 1) * sizeof(Notice));
  scan<<<tiles, threads_per_block>>>(reinterpret_cast<const int4*>(in),
                                     reinterpret_cast<int4*>(out), notices,
                                     reinterpret_cast<int*>(notices + tiles), n / 4);
  cudaFree(notices);
}
