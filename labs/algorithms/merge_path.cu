// Merge two sorted arrays, with a search for each element. The lesson is in merge_path.md.

// How many of the sorted values are below the bound.
__device__ int count_below(const int* values, int size, long long bound) {
  int low = 0;
  int high = size;
  while (low < high) {
    const int middle = (low + high) / 2;
    if (values[middle] < bound) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

// An element's place is its own index plus the number of the other array's that go before it. Of
// equal elements, those of `a` go first.
__global__ void place_each(const int* a, const int* b, int* out, int n, int m) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < n) {
    out[index + count_below(b, m, a[index])] = a[index];
  }
  if (index < m) {
    out[index + count_below(a, n, b[index] + 1LL)] = b[index];
  }
}

// `a` points to n sorted ints in the GPU's memory, `b` to m, and `out` to room for n + m.
void solve(const int* a, const int* b, int* out, int n, int m) {
  place_each<<<(max(n, m) + 255) / 256, 256>>>(a, b, out, n, m);
}
