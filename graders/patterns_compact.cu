// The reference for keeping the positive elements. A thread counts each chunk's, one thread scans
// the counts, and a thread walks along each chunk again.

constexpr int chunk_size = 1024;

// Zeros must be dropped. Of every eight stretches, one keeps nothing and one keeps everything.
__global__ void shape_input(float* in, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= n) {
    return;
  }
  const int stretch = index / 2048 % 8;
  if (stretch == 2) {
    in[index] -= 2.0f;
  } else if (stretch == 5) {
    in[index] += 2.0f;
  } else if (index % 29 == 3) {
    in[index] = 0.0f;
  }
}

// A slip at either end shows only for one sign, so the ends are not left to chance.
__global__ void plant_ends(float* in, float sign, int n) {
  for (int inset = 0; inset < min(4, n); ++inset) {
    in[inset] = sign * (fabsf(in[inset]) + 0.125f);
    in[n - 1 - inset] = sign * (fabsf(in[n - 1 - inset]) + 0.125f);
  }
}

__global__ void count_chunks(const float* in, int* counts, int n) {
  const int chunk = blockIdx.x * blockDim.x + threadIdx.x;
  const int end = min((chunk + 1) * chunk_size, n);
  int count = 0;
  for (int index = chunk * chunk_size; index < end; ++index) {
    count += in[index] > 0;
  }
  counts[chunk] = count;
}

__global__ void scan_counts(int* counts, int* kept, int chunks) {
  int before = 0;
  for (int chunk = 0; chunk < chunks; ++chunk) {
    const int count = counts[chunk];
    counts[chunk] = before;
    before += count;
  }
  *kept = before;
}

__global__ void move_chunks(const float* in, const int* starts, float* out, int n) {
  const int chunk = blockIdx.x * blockDim.x + threadIdx.x;
  const int end = min((chunk + 1) * chunk_size, n);
  int place = starts[chunk];
  for (int index = chunk * chunk_size; index < end; ++index) {
    if (in[index] > 0) {
      out[place++] = in[index];
    }
  }
}

void prepare(float* in, float* out, int* kept, int n) {
  shape_input<<<(n + 255) / 256, 256>>>(in, n);
  plant_ends<<<1, 1>>>(in, n % 5 == 2 ? -1.0f : 1.0f, n);
}

void solve(const float* in, float* out, int* kept, int n) {
  const int blocks = n / (32 * chunk_size) + 1;
  int* counts = nullptr;
  cudaMalloc(&counts, 32 * blocks * sizeof(int));
  cudaMemset(out, 0, n * sizeof(float));
  count_chunks<<<blocks, 32>>>(in, counts, n);
  scan_counts<<<1, 1>>>(counts, kept, 32 * blocks);
  move_chunks<<<blocks, 32>>>(in, counts, out, n);
  cudaFree(counts);
}
