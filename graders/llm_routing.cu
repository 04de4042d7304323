// The reference for choosing four experts of 64: one thread for each token.
#include "llm_numbers.cuh"

// Of every eight tokens, one has only negative scores, and one has scores that overflow a plain
// exponential. BF16 is coarse up there, so that token is full of ties.
__global__ void shift_scores(bf16* scores, int n) {
  const size_t token = blockIdx.x * 8 + (threadIdx.x < 64 ? 1 : 2);
  if (token < n) {
    bf16& score = scores[token * 64 + threadIdx.x % 64];
    store(score, widened(score) + (token % 8 == 1 ? -9.0f : 100.0f));
  }
}

__global__ void reference(const bf16* scores, int* chosen, float* shares, int* counts, int n) {
  const size_t token = thread_index();
  if (token >= n) {
    return;
  }
  unsigned long long taken = 0;
  double weights[4];
  for (int rank = 0; rank < 4; ++rank) {
    int best = 0;
    float highest = -INFINITY;
    for (int expert = 0; expert < 64; ++expert) {
      const float score = widened(scores[token * 64 + expert]);
      if (score > highest && (taken >> expert & 1) == 0) {
        highest = score;
        best = expert;
      }
    }
    taken |= 1ull << best;
    chosen[token * 4 + rank] = best;
    weights[rank] = exp(double{highest});
    atomicAdd(&counts[best], 1);
  }
  for (int rank = 0; rank < 4; ++rank) {
    shares[token * 4 + rank] = weights[rank] / (weights[0] + weights[1] + weights[2] + weights[3]);
  }
}

void prepare(bf16* scores, int* chosen, float* shares, int* counts, int n) {
  shift_scores<<<(n + 7) / 8, 128>>>(scores, n);
}

void solve(const bf16* scores, int* chosen, float* shares, int* counts, int n) {
  cudaMemset(counts, 0, 64 * sizeof(int));
  reference<<<blocks_for(n), 128>>>(scores, chosen, shares, counts, n);
}
