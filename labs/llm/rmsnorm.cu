// Adds an update to the residual stream, and normalises the sum. The lesson is in rmsnorm.md.
#include "packs.cuh"
#include "reductions.cuh"

constexpr float epsilon = 1e-5f;
constexpr int threads_per_block = 256;

__global__ void add_and_normalise(const bf16* __restrict__ update, const bf16* __restrict__ gain,
                                  bf16* __restrict__ residual, bf16* __restrict__ out, int dim) {
  const size_t start = static_cast<size_t>(blockIdx.x) * dim;

  // TODO: Add this row of `update` to `residual`, and add up the squares of the sums.

  // TODO: Find the row's scale with block_sum, and write `out`.
}

// `gain` has dim elements, and the others rows x dim. dim is a multiple of 8, and at most 4096.
void solve(const bf16* update, const bf16* gain, bf16* residual, bf16* out, int rows, int dim) {
  add_and_normalise<<<rows, threads_per_block>>>(update, gain, residual, out, dim);
}
