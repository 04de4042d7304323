// SwiGLU in one kernel. A thread takes a pack of gates, and the pack of values that they gate.
#include "packs.cuh"

constexpr int threads_per_block = 256;

// For a very negative x the exponential is infinite, and the answer is rightly 0.
__device__ float silu(float x) {
  return __fdividef(x, 1.0f + __expf(-x));
}

__global__ void swiglu(const bf16* __restrict__ in, bf16* __restrict__ out, int rows, int hidden) {
  // Counting packs over all rows keeps every thread busy, however long a row is.
  const int packs_per_row = hidden / pack_size;
  const int index = blockIdx.x * threads_per_block + threadIdx.x;
  const size_t row = index / packs_per_row;
  const int col = index % packs_per_row * pack_size;
  if (row >= rows) {
    return;
  }
  const Pack gates = load_pack(&in[row * 2 * hidden + col]);
  Pack values = load_pack(&in[row * 2 * hidden + hidden + col]);
#pragma unroll
  for (int i = 0; i < pack_size; ++i) {
    values.at[i] *= silu(gates.at[i]);
  }
  store_pack(&out[row * hidden + col], values);
}

// A row of `in` is `hidden` gates and then `hidden` values. `hidden` is a multiple of 8.
void solve(const bf16* in, bf16* out, int rows, int hidden) {
  const int packs = rows * (hidden / pack_size);
  swiglu<<<pieces(packs, threads_per_block), threads_per_block>>>(in, out, rows, hidden);
}
