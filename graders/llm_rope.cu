// The reference for rotary position embeddings: one thread for each pair, in double.
#include "llm_numbers.cuh"

__global__ void wrap_positions(int* positions, int n, int context) {
  if (thread_index() < n) {
    positions[thread_index()] %= context;
  }
}

__global__ void reference(bf16* x, const int* positions, const float* turns, size_t n, int heads) {
  const size_t pair = thread_index();
  if (pair < n * heads * 32) {
    const float* turn = &turns[positions[pair / 32 / heads] * 64 + pair % 32 * 2];
    const double a = widened(x[2 * pair]);
    const double b = widened(x[2 * pair + 1]);
    store(x[2 * pair], a * turn[0] - b * turn[1]);
    store(x[2 * pair + 1], a * turn[1] + b * turn[0]);
  }
}

void prepare(bf16* x, int* positions, float* turns, int n, int heads, int context) {
  wrap_positions<<<blocks_for(n), 128>>>(positions, n, context);
}

void solve(bf16* x, const int* positions, const float* turns, int n, int heads, int context) {
  reference<<<blocks_for(size_t{32} * n * heads), 128>>>(x, positions, turns, n, heads);
}
