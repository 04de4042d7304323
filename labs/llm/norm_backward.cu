// The backward pass of RMSNorm. The lesson is in norm_backward.md.
#include "packs.cuh"
#include "reductions.cuh"

constexpr float epsilon = 1e-5f;
constexpr int max_dim = 4096;
constexpr int threads_per_block = 128;

__global__ void norm_backward(const bf16* x, const bf16* gain, const bf16* d_out, bf16* d_x,
                              float* d_gain, int dim) {
  const size_t start = static_cast<size_t>(blockIdx.x) * dim;

  // TODO: Find this row's `scale` and `pull`, with a block_sum for each.

  // TODO: Write this row of d_x, and add its share to d_gain.
}

// `gain` and d_gain have dim elements, and the others rows x dim. dim is a multiple of 8, and at
// most 4096.
void solve(const bf16* x, const bf16* gain, const bf16* d_out, bf16* d_x, float* d_gain, int rows,
           int dim) {
  norm_backward<<<rows, threads_per_block>>>(x, gain, d_out, d_x, d_gain, dim);
}
