// Chooses four experts for each token, with one thread for each. The lesson is in routing.md.
#include "keys.cuh"
#include "packs.cuh"
#include "reductions.cuh"

constexpr int experts = 64;
constexpr int picks = 4;
constexpr int threads_per_block = 128;

// TODO: Share each token between several lanes, and count in shared memory first.
__global__ void route(const bf16* scores, int* chosen, float* shares, int* counts, int n) {
  const size_t token = blockIdx.x * threads_per_block + threadIdx.x;
  if (token >= n) {
    return;
  }
  unsigned long long taken = 0;  // A bit for each expert.
  float highest[picks];
  float total = 0.0f;
  for (int rank = 0; rank < picks; ++rank) {
    int best = 0;
    highest[rank] = -INFINITY;
    for (int expert = 0; expert < experts; ++expert) {
      const float score = __bfloat162float(scores[token * experts + expert]);
      if (score > highest[rank] && (taken >> expert & 1) == 0) {
        highest[rank] = score;
        best = expert;
      }
    }
    taken |= 1ull << best;
    chosen[token * picks + rank] = best;
    atomicAdd(&counts[best], 1);
    total += __expf(highest[rank] - highest[0]);
  }
  for (int rank = 0; rank < picks; ++rank) {
    shares[token * picks + rank] = __expf(highest[rank] - highest[0]) / total;
  }
}

// `scores` is n x 64, `chosen` and `shares` are n x 4, and `counts` has one int for each expert.
void solve(const bf16* scores, int* chosen, float* shares, int* counts, int n) {
  cudaMemset(counts, 0, experts * sizeof(int));
  route<<<pieces(n, threads_per_block), threads_per_block>>>(scores, chosen, shares, counts, n);
}
