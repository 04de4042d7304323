// The reference for a sort: rounds of merging, in which each key finds its place by bisection.

// Random keys differ in their high bits. A quarter of these keep only their low 12, and another
// quarter only their middle ones, so that every digit decides some order and some keys are equal.
__global__ void add_near_ties(unsigned* keys, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < n && index % 4 == 1) {
    keys[index] &= 0x00000fff;
  } else if (index < n && index % 4 == 3) {
    keys[index] |= 0xff000fff;
  }
}

// The keys that a kernel may mistake for padding, each at the end that is farther from its place.
__global__ void plant_extremes(unsigned* keys, int n) {
  keys[0] = 0xffffffff;
  keys[n - 1] = 0;
}

// Merges each two neighbouring sorted runs of `width` keys. Of equal keys, the left run's go first.
__global__ void merge(const unsigned* in, unsigned* out, int width, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= n) {
    return;
  }
  const unsigned key = in[index];
  const int run = index / width;
  const long long bound = run % 2 == 0 ? key : key + 1LL;
  const int other = min((run ^ 1) * width, n);
  int low = other;
  int high = min(other + width, n);
  while (low < high) {
    const int middle = (low + high) / 2;
    const bool is_before = in[middle] < bound;
    low = is_before ? middle + 1 : low;
    high = is_before ? high : middle;
  }
  out[run / 2 * 2 * width + index % width + (low - other)] = key;
}

void prepare(unsigned* in, unsigned* out, int n) {
  add_near_ties<<<(n + 255) / 256, 256>>>(in, n);
  // Other sizes keep random ends, since a last key of 0 could be lost and not be missed.
  if (n % 4 == 2) {
    plant_extremes<<<1, 1>>>(in, n);
  }
}

void solve(const unsigned* in, unsigned* out, int n) {
  const size_t bytes = n * sizeof(unsigned);
  unsigned* spare = nullptr;
  cudaMalloc(&spare, bytes);
  cudaMemcpy(out, in, bytes, cudaMemcpyDeviceToDevice);
  for (int width = 1; width < n; width *= 2) {
    merge<<<(n + 255) / 256, 256>>>(out, spare, width, n);
    cudaMemcpy(out, spare, bytes, cudaMemcpyDeviceToDevice);
  }
  cudaFree(spare);
}
