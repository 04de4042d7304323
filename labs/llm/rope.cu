// Rotary position embeddings, in place. The lesson is in rope.md.
#include "packs.cuh"

constexpr int head_size = 64;
constexpr int pairs_per_head = head_size / 2;
constexpr int threads_per_block = 128;

__global__ void rotate(bf16* __restrict__ x, const int* __restrict__ positions,
                       const float* __restrict__ turns, int heads) {
  // A block has one token.
  x += static_cast<size_t>(blockIdx.x) * heads * head_size;
  turns += positions[blockIdx.x] * head_size;

  // TODO: Turn each pair of each head.
}

// x is n x heads x 64. A row of `turns` is a cosine and a sine for each of 32 pairs, and there is a
// row for each position below `context`.
void solve(bf16* x, const int* positions, const float* turns, int n, int heads, int context) {
  rotate<<<n, threads_per_block>>>(x, positions, turns, heads);
}
