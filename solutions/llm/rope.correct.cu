// Rotary position embeddings, in place. A thread turns one pair at a time.
#include "packs.cuh"

constexpr int head_size = 64;
constexpr int pairs_per_head = head_size / 2;
constexpr int threads_per_block = 128;

__global__ void rotate(bf16* __restrict__ x, const int* __restrict__ positions,
                       const float* __restrict__ turns, int heads) {
  // A block has one token.
  x += static_cast<size_t>(blockIdx.x) * heads * head_size;
  turns += positions[blockIdx.x] * head_size;

  for (int pair = threadIdx.x; pair < heads * pairs_per_head; pair += threads_per_block) {
    const float cosine = turns[pair % pairs_per_head * 2];
    const float sine = turns[pair % pairs_per_head * 2 + 1];
    const float a = __bfloat162float(x[2 * pair]);
    const float b = __bfloat162float(x[2 * pair + 1]);
    x[2 * pair] = __float2bfloat16(a * cosine - b * sine);
    x[2 * pair + 1] = __float2bfloat16(a * sine + b * cosine);
  }
}

// x is n x heads x 64. A row of `turns` is a cosine and a sine for each of 32 pairs, and there is a
// row for each position below `context`.
void solve(bf16* x, const int* positions, const float* turns, int n, int heads, int context) {
  rotate<<<n, threads_per_block>>>(x, positions, turns, heads);
}
