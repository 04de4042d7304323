// Merge two sorted arrays. Each thread finds where its part of the output starts, and merges from
// there.

constexpr int threads_per_block = 256;  // tune: 128, 256, 512
constexpr int outputs_per_thread = 8;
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

__global__ void merge(const int* a, const int* b, int* out, int n, int m) {
  const int first = blockIdx.x * tile_size + threadIdx.x * outputs_per_thread;
  const int end = min(first + outputs_per_thread, n + m);
  if (first >= end) {
    return;
  }
  int i = taken_from_a(a, n, b, m, first);
  int j = first - i;
  for (int place = first; place < end; ++place) {
    const bool from_a = j == m || (i < n && a[i] <= b[j]);
    out[place] = from_a ? a[i++] : b[j++];
  }
}

// `a` points to n sorted ints in the GPU's memory, `b` to m, and `out` to room for n + m.
void solve(const int* a, const int* b, int* out, int n, int m) {
  const int tiles = (n + m + tile_size - 1) / tile_size;
  merge<<<tiles, threads_per_block>>>(a, b, out, n, m);
}
