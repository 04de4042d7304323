// RMSNorm with its residual. The sums wait in registers while the block adds up their squares.
#include "packs.cuh"
#include "reductions.cuh"

constexpr float epsilon = 1e-5f;
constexpr int packs_per_thread = 2;  // tune: 1, 2, 4

__global__ void add_and_normalise(const bf16* __restrict__ update, const bf16* __restrict__ gain,
                                  bf16* __restrict__ residual, bf16* __restrict__ out, int dim) {
  const size_t start = static_cast<size_t>(blockIdx.x) * dim;

  // No store comes between the loads, so they can all be on their way at once.
  Pack sums[packs_per_thread];
  float squares = 0.0f;
#pragma unroll
  for (int step = 0; step < packs_per_thread; ++step) {
    const int col = (step * blockDim.x + threadIdx.x) * pack_size;
    if (col < dim) {
      const Pack updates = load_pack(&update[start + col]);
      sums[step] = load_pack(&residual[start + col]);
#pragma unroll
      for (int i = 0; i < pack_size; ++i) {
        sums[step].at[i] += updates.at[i];
        squares += sums[step].at[i] * sums[step].at[i];
      }
    }
  }
  const float scale = rsqrtf(block_sum(squares) / dim + epsilon);

#pragma unroll
  for (int step = 0; step < packs_per_thread; ++step) {
    const int col = (step * blockDim.x + threadIdx.x) * pack_size;
    if (col < dim) {
      // Every block loads the same gains, so they come from the cache.
      Pack results = load_pack(&gain[col]);
#pragma unroll
      for (int i = 0; i < pack_size; ++i) {
        results.at[i] *= sums[step].at[i] * scale;
      }
      store_pack(&residual[start + col], sums[step]);
      store_pack(&out[start + col], results);
    }
  }
}

// `gain` has dim elements, and the others rows x dim. dim is a multiple of 8, and at most 4096.
void solve(const bf16* update, const bf16* gain, bf16* residual, bf16* out, int rows, int dim) {
  const int warps = pieces(dim, 32 * packs_per_thread * pack_size);
  add_and_normalise<<<rows, warps * 32>>>(update, gain, residual, out, dim);
}
