// The log of the sum of each row's exponentials. It has one bug. The lesson is in first_nan.md.

#include <math.h>

// Stands for sum * exp(highest), which itself may be too large for a float.
struct Partial {
  float highest;
  float sum;
};

__device__ Partial combine(Partial a, Partial b) {
  const float highest = fmaxf(a.highest, b.highest);
  const float sum = a.sum * expf(a.highest - highest) + b.sum * expf(b.highest - highest);
  return {highest, sum};
}

// A block is one warp, and takes one row.
__global__ void log_sum_exp(const float* scores, float* out, int cols) {
  Partial partial = {-INFINITY, 0};
  for (int col = threadIdx.x; col < cols; col += 32) {
    partial = combine(partial, {scores[blockIdx.x * cols + col], 1});
  }
  for (int distance = 16; distance > 0; distance /= 2) {
    partial = combine(partial, {__shfl_xor_sync(0xffffffff, partial.highest, distance),
                                __shfl_xor_sync(0xffffffff, partial.sum, distance)});
  }
  if (threadIdx.x == 0) {
    out[blockIdx.x] = partial.highest + logf(partial.sum);
  }
}

// `scores` points to rows x cols floats in the GPU's memory, and `out` to one for each row.
void solve(const float* scores, float* out, int rows, int cols) {
  log_sum_exp<<<rows, 32>>>(scores, out, cols);
}
