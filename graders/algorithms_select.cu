// The reference for keeping the positive elements. A thread counts each chunk's, and then adds up
// the counts before its own and walks along its chunk again.

// Zeros must be dropped. From element 32768 on, one stretch in eight keeps nothing and one keeps
// everything. A slip at either end shows only for one sign, so the ends are not left to chance.
__global__ void shape_input(float* in, float sign_of_ends, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= n) {
    return;
  }
  const int stretch = index / 8192 % 8;
  if (index < 4 || index >= n - 4) {
    in[index] = sign_of_ends * (fabsf(in[index]) + 0.125f);
  } else if (stretch == 4) {
    in[index] -= 2.0f;
  } else if (stretch == 5) {
    in[index] += 2.0f;
  } else if (index % 29 == 3) {
    in[index] = 0.0f;
  }
}

__global__ void count_chunks(const float* in, int* counts, int chunk_size, int n) {
  const int chunk = blockIdx.x * blockDim.x + threadIdx.x;
  const int end = min((chunk + 1) * chunk_size, n);
  int count = 0;
  for (int index = chunk * chunk_size; index < end; ++index) {
    count += in[index] > 0;
  }
  counts[chunk] = count;
}

__global__ void move_chunks(const float* in, const int* counts, float* out, int* kept,
                            int chunk_size, int n) {
  const int chunk = blockIdx.x * blockDim.x + threadIdx.x;
  int place = 0;
  for (int other = 0; other < chunk; ++other) {
    place += counts[other];
  }
  const int end = min((chunk + 1) * chunk_size, n);
  for (int index = chunk * chunk_size; index < end; ++index) {
    if (in[index] > 0) {
      out[place++] = in[index];
    }
  }
  if (chunk == gridDim.x * blockDim.x - 1) {
    *kept = place;
  }
}

void prepare(float* in, float* out, int* kept, int n) {
  shape_input<<<(n + 255) / 256, 256>>>(in, n % 5 == 2 ? -1.0f : 1.0f, n);
}

void solve(const float* in, float* out, int* kept, int n) {
  const int chunk_size = static_cast<int>(sqrtf(n));
  const int blocks = n / (32 * chunk_size) + 1;
  int* counts = nullptr;
  cudaMalloc(&counts, 32 * blocks * sizeof(int));
  count_chunks<<<blocks, 32>>>(in, counts, chunk_size, n);
  move_chunks<<<blocks, 32>>>(in, counts, out, kept, chunk_size, n);
  cudaFree(counts);
}
