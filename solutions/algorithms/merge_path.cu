// Merge two sorted arrays. The output is cut into tiles, and each tile, in shared memory, into
// threads' parts.

constexpr int threads_per_block = 256;  // tune: 128, 256, 512
// An odd number, so that the lanes' parts start on different banks.
constexpr int outputs_per_thread = 23;  // tune: 7, 11, 15, 19, 23
constexpr int tile_size = threads_per_block * outputs_per_thread;

// How many of the first `count` outputs come from `a`. Of equal elements, those of `a` go first.
__device__ int taken_from_a(const int* a, int n, const int* b, int m, int count) {
  int low = max(0, count - m);
  int high = min(count, n);
  while (low < high) {
    const int middle = (low + high) / 2;
    if (a[middle] <= b[count - 1 - middle]) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

// splits[t] is the first element of `a` that tile t or a later one takes.
__global__ void find_splits(const int* a, const int* b, int* splits, int tiles, int n, int m) {
  const int tile = blockIdx.x * blockDim.x + threadIdx.x;
  if (tile <= tiles) {
    splits[tile] = taken_from_a(a, n, b, m, min(tile * tile_size, n + m));
  }
}

__global__ void __launch_bounds__(threads_per_block)
    merge(const int* a, const int* b, const int* splits, int* out, int outputs) {
  // The tile's part of `a`, and then its part of `b`. The merge may look one past their end.
  __shared__ int tile[tile_size + 1];
  const int first = blockIdx.x * tile_size;
  const int size = min(tile_size, outputs - first);
  const int first_a = splits[blockIdx.x];
  const int size_a = splits[blockIdx.x + 1] - first_a;
  const int first_b = first - first_a;

  int values[outputs_per_thread];
#pragma unroll
  for (int step = 0; step < outputs_per_thread; ++step) {
    const int index = min(step * threads_per_block + static_cast<int>(threadIdx.x), size - 1);
    values[step] = *(index < size_a ? &a[first_a + index] : &b[first_b + index - size_a]);
  }
#pragma unroll
  for (int step = 0; step < outputs_per_thread; ++step) {
    tile[step * threads_per_block + threadIdx.x] = values[step];
  }
  __syncthreads();  // A thread searches and merges what others have loaded.

  const int start = min(static_cast<int>(threadIdx.x) * outputs_per_thread, size);
  int i = taken_from_a(tile, size_a, tile + size_a, size - size_a, start);
  int j = size_a + start - i;
  int next_a = tile[i];
  int next_b = tile[j];
#pragma unroll
  for (int step = 0; step < outputs_per_thread; ++step) {
    const bool from_a = j >= size || (i < size_a && next_a <= next_b);
    values[step] = from_a ? next_a : next_b;
    if (from_a) {
      next_a = tile[++i];
    } else {
      next_b = tile[++j];
    }
  }
  __syncthreads();  // The outputs overwrite inputs that others may still need.

#pragma unroll
  for (int step = 0; step < outputs_per_thread; ++step) {
    tile[threadIdx.x * outputs_per_thread + step] = values[step];
  }
  __syncthreads();  // They leave in another order, in which a warp stores neighbours.
  for (int index = threadIdx.x; index < size; index += threads_per_block) {
    out[first + index] = tile[index];
  }
}

// `a` points to n sorted ints in the GPU's memory, `b` to m, and `out` to room for n + m.
void solve(const int* a, const int* b, int* out, int n, int m) {
  const int tiles = (n + m + tile_size - 1) / tile_size;
  int* splits = nullptr;
  cudaMalloc(&splits, (tiles + 1) * sizeof(int));
  find_splits<<<tiles / 128 + 1, 128>>>(a, b, splits, tiles, n, m);
  merge<<<tiles, threads_per_block>>>(a, b, splits, out, n + m);
  cudaFree(splits);
}
