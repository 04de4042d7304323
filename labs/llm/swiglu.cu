// SwiGLU as a framework runs it, one operation at a time. The lesson is in swiglu.md.
#include "packs.cuh"

constexpr int threads_per_block = 256;

// For a very negative x the exponential is infinite, and the answer is rightly 0.
__device__ float silu(float x) {
  return __fdividef(x, 1.0f + __expf(-x));
}

__global__ void activate(const bf16* in, bf16* out, int hidden) {
  const size_t row = blockIdx.x;
  for (int col = threadIdx.x; col < hidden; col += threads_per_block) {
    out[row * hidden + col] = __float2bfloat16(silu(__bfloat162float(in[row * 2 * hidden + col])));
  }
}

__global__ void multiply(const bf16* in, bf16* out, int hidden) {
  const size_t row = blockIdx.x;
  for (int col = threadIdx.x; col < hidden; col += threads_per_block) {
    const float up = __bfloat162float(in[row * 2 * hidden + hidden + col]);
    out[row * hidden + col] = __float2bfloat16(__bfloat162float(out[row * hidden + col]) * up);
  }
}

// A row of `in` is `hidden` gates and then `hidden` values. `hidden` is a multiple of 8.
void solve(const bf16* in, bf16* out, int rows, int hidden) {
  // TODO: One kernel that does both, a pack at a time.
  activate<<<rows, threads_per_block>>>(in, out, hidden);
  multiply<<<rows, threads_per_block>>>(in, out, hidden);
}
