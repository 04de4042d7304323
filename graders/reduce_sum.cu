// The reference for a sum: one block, in double, rounded once at the end.

constexpr int threads = 1024;

__global__ void reference(const float* in, float* out, int n) {
  __shared__ double sums[threads];
  double sum = 0;
#pragma unroll 16
  for (size_t index = threadIdx.x; index < n; index += blockDim.x) {
    sum += in[index];
  }
  sums[threadIdx.x] = sum;
  __syncthreads();

  if (threadIdx.x == 0) {
    for (int thread = 1; thread < blockDim.x; ++thread) {
      sum += sums[thread];
    }
    *out = static_cast<float>(sum);
  }
}

// A long run of signed integers adds up to zero on about one seed in 200, and could then be dropped
// unseen. So they are made positive, as long as their sum stays exact in a float.
__global__ void make_integers_positive(float* in, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < n && in[index] <= -1) {
    in[index] = -in[index];
  }
}

void prepare(float* in, float* out, int n) {
  if (n > 2048 && n <= (1 << 24) / 4) {
    make_integers_positive<<<(n + 255) / 256, 256>>>(in, n);
  }
}

void solve(const float* in, float* out, int n) {
  reference<<<1, (n < threads ? n : threads)>>>(in, out, n);
}
