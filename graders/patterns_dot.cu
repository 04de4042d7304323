// The reference for a dot product of halves: one block, in double, rounded once at the end.

#include <cuda_fp16.h>

constexpr int threads = 1024;

__global__ void reference(const __half* a, const __half* b, float* out, int n) {
  __shared__ double sums[threads];
  double sum = 0;
#pragma unroll 16
  for (int index = threadIdx.x; index < n; index += blockDim.x) {
    sum += double{__half2float(a[index])} * __half2float(b[index]);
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

// As in reduce_sum.cu: products of one sign cannot cancel, so none can be dropped unseen.
__global__ void match_integers_signs(__half* a, const __half* b, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < n && __half2float(a[index]) * __half2float(b[index]) <= -1) {
    a[index] = __hneg(a[index]);
  }
}

void prepare(__half* a, __half* b, float* out, int n) {
  if (n > 2048 && n <= (1 << 24) / 16) {
    match_integers_signs<<<(n + 255) / 256, 256>>>(a, b, n);
  }
}

void solve(const __half* a, const __half* b, float* out, int n) {
  reference<<<1, (n < threads ? n : threads)>>>(a, b, out, n);
}
