// RMSNorm with its residual, in two passes over each row.
#include "packs.cuh"
#include "reductions.cuh"

constexpr float epsilon = 1e-5f;
constexpr int threads_per_block = 256;

__global__ void add_and_normalise(const bf16* __restrict__ update, const bf16* __restrict__ gain,
                                  bf16* __restrict__ residual, bf16* __restrict__ out, int dim) {
  const size_t start = static_cast<size_t>(blockIdx.x) * dim;

  float squares = 0.0f;
  for (int col = threadIdx.x; col < dim; col += threads_per_block) {
    const float sum =
        __bfloat162float(residual[start + col]) + __bfloat162float(update[start + col]);
    residual[start + col] = __float2bfloat16(sum);
    squares += sum * sum;
  }
  const float scale = rsqrtf(block_sum(squares) / dim + epsilon);

  // A thread reads back only what it wrote itself.
  for (int col = threadIdx.x; col < dim; col += threads_per_block) {
    const float sum = __bfloat162float(residual[start + col]);
    out[start + col] = __float2bfloat16(sum * scale * __bfloat162float(gain[col]));
  }
}

// `gain` has dim elements, and the others rows x dim. dim is a multiple of 8, and at most 4096.
void solve(const bf16* update, const bf16* gain, bf16* residual, bf16* out, int rows, int dim) {
  add_and_normalise<<<rows, threads_per_block>>>(update, gain, residual, out, dim);
}
