// Add up each segment. Every block takes the same number of values, wherever the segments end.
#include "scans.cuh"

constexpr int threads_per_block = 256;  // tune: 128, 256, 512
// An odd number, so that the lanes' runs start on different banks.
constexpr int values_per_thread = 15;  // tune: 7, 11, 15, 19, 23
constexpr int tile_size = threads_per_block * values_per_thread;

// owners[t] is the segment that holds the first value of tile t, or the last segment if there is
// none.
__global__ void find_owners(const int* starts, int* owners, int tiles, int segments) {
  const int tile = blockIdx.x * blockDim.x + threadIdx.x;
  if (tile > tiles) {
    return;
  }
  int low = 0;
  int high = segments - 1;
  while (low < high) {
    const int middle = (low + high + 1) / 2;
    if (starts[middle] <= tile * tile_size) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  owners[tile] = low;
}

__global__ void __launch_bounds__(threads_per_block)
    add_tiles(const int* values, const int* starts, const int* owners, int* sums, int n) {
  __shared__ int before[tile_size + 1];  // First the values, and then the sum of those before each.
  const int first = blockIdx.x * tile_size;
  const int first_segment = owners[blockIdx.x];
  const int last_segment = owners[blockIdx.x + 1];
#pragma unroll
  for (int step = 0; step < values_per_thread; ++step) {
    const int index = step * threads_per_block + threadIdx.x;
    before[index] = first + index < n ? values[first + index] : 0;
  }
  __syncthreads();  // Each thread now takes a run of neighbours, which others have loaded.

  int* run = before + threadIdx.x * values_per_thread;
  int within_run[values_per_thread];
  int sum = 0;
#pragma unroll
  for (int step = 0; step < values_per_thread; ++step) {
    within_run[step] = sum;
    sum += run[step];
  }
  const int before_run = sum_before(sum);
#pragma unroll
  for (int step = 0; step < values_per_thread; ++step) {
    run[step] = before_run + within_run[step];
  }
  if (threadIdx.x == threads_per_block - 1) {
    before[tile_size] = before_run + sum;
  }
  __syncthreads();  // A segment may start and end in any thread's run.

  // A segment that crosses the tile's edge gets a part of its sum from each tile.
  for (int segment = first_segment + threadIdx.x; segment <= last_segment;
       segment += threads_per_block) {
    const int start = max(starts[segment] - first, 0);
    const int end = min(starts[segment + 1] - first, tile_size);
    atomicAdd(&sums[segment], before[end] - before[start]);
  }
}

// Segment s is values[starts[s]] up to, but not including, values[starts[s + 1]]. starts[0] is 0,
// and starts[segments] is n.
void solve(const int* values, const int* starts, int* sums, int n, int segments) {
  const int tiles = (n + tile_size - 1) / tile_size;
  int* owners = nullptr;
  cudaMalloc(&owners, (tiles + 1) * sizeof(int));
  cudaMemset(sums, 0, segments * sizeof(int));
  find_owners<<<tiles / 128 + 1, 128>>>(starts, owners, tiles, segments);
  add_tiles<<<tiles, threads_per_block>>>(values, starts, owners, sums, n);
  cudaFree(owners);
}
