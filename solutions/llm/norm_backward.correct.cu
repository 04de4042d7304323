// The backward pass of RMSNorm, with a block for each row and an atomic for each element.
#include "packs.cuh"
#include "reductions.cuh"

constexpr float epsilon = 1e-5f;
constexpr int threads_per_block = 128;

__global__ void norm_backward(const bf16* x, const bf16* gain, const bf16* d_out, bf16* d_x,
                              float* d_gain, int dim) {
  const size_t start = static_cast<size_t>(blockIdx.x) * dim;

  float squares = 0.0f;
  float products = 0.0f;
  for (int col = threadIdx.x; col < dim; col += threads_per_block) {
    const float value = __bfloat162float(x[start + col]);
    squares += value * value;
    products += value * __bfloat162float(d_out[start + col]) * __bfloat162float(gain[col]);
  }
  const float scale = rsqrtf(block_sum(squares) / dim + epsilon);
  const float pull = block_sum(products) / dim * scale * scale;

  for (int col = threadIdx.x; col < dim; col += threads_per_block) {
    const float value = __bfloat162float(x[start + col]);
    const float slope = __bfloat162float(d_out[start + col]);
    d_x[start + col] =
        __float2bfloat16(scale * (slope * __bfloat162float(gain[col]) - value * pull));
    atomicAdd(&d_gain[col], slope * value * scale);
  }
}

// `gain` and d_gain have dim elements, and the others rows x dim. dim is a multiple of 8, and at
// most 4096.
void solve(const bf16* x, const bf16* gain, const bf16* d_out, bf16* d_x, float* d_gain, int rows,
           int dim) {
  cudaMemset(d_gain, 0, dim * sizeof(float));
  norm_backward<<<rows, threads_per_block>>>(x, gain, d_out, d_x, d_gain, dim);
}
