// Chooses four experts for each token. Eight lanes share a token, and a score and its expert travel
// as one number, so that a plain maximum finds both.
#include "keys.cuh"
#include "packs.cuh"
#include "reductions.cuh"

constexpr int experts = 64;
constexpr int picks = 4;
constexpr int threads_per_block = 128;
constexpr int lanes_per_token = experts / pack_size;
constexpr int tokens_per_step = threads_per_block / lanes_per_token;
constexpr int steps = 16;  // tune: 8, 16, 32

// A higher score gives a higher entry, and so does a lower expert at a tie. No entry is 0.
__device__ unsigned entry_of(float score, int expert) {
  return key_of(score) * experts + (experts - 1 - expert);
}

// Gives a token's lanes the highest of their entries, and strikes it out.
__device__ unsigned take_highest(unsigned (&entries)[pack_size]) {
  unsigned highest = 0;
  for (const unsigned entry : entries) {
    highest = max(highest, entry);
  }
  for (int distance = lanes_per_token / 2; distance > 0; distance /= 2) {
    highest = max(highest, __shfl_xor_sync(all_lanes, highest, distance));
  }
  for (unsigned& entry : entries) {
    entry = entry == highest ? 0 : entry;
  }
  return highest;
}

__global__ void route(const bf16* __restrict__ scores, int* __restrict__ chosen,
                      float* __restrict__ shares, int* counts, int n) {
  __shared__ int block_counts[experts];
  if (threadIdx.x < experts) {
    block_counts[threadIdx.x] = 0;
  }
  __syncthreads();  // No count is added before it is cleared.

  const int member = threadIdx.x % lanes_per_token;
  const int block_start = blockIdx.x * steps * tokens_per_step;
  const int block_end = min(n, block_start + steps * tokens_per_step);
  for (int first = block_start; first < block_end; first += tokens_per_step) {
    // Lanes past the last token repeat it, since the shuffles need them, and store nothing.
    const int token = first + threadIdx.x / lanes_per_token;
    const size_t row = min(token, n - 1);
    const Pack pack = load_pack(&scores[row * experts + member * pack_size]);
    unsigned entries[pack_size];
#pragma unroll
    for (int i = 0; i < pack_size; ++i) {
      entries[i] = entry_of(pack.at[i], member * pack_size + i);
    }

    // Lane r of a token keeps the pick of rank r.
    const unsigned best = take_highest(entries);
    unsigned mine = best;
#pragma unroll
    for (int rank = 1; rank < picks; ++rank) {
      const unsigned next = take_highest(entries);
      mine = member == rank ? next : mine;
    }
    const float weight = __expf(value_of(mine / experts) - value_of(best / experts));
    const float total = warp_sum(weight, picks);
    if (member < picks && token < n) {
      const int expert = experts - 1 - mine % experts;
      chosen[row * picks + member] = expert;
      shares[row * picks + member] = __fdividef(weight, total);
      atomicAdd(&block_counts[expert], 1);
    }
  }

  __syncthreads();  // The block's counts are complete.
  if (threadIdx.x < experts) {
    atomicAdd(&counts[threadIdx.x], block_counts[threadIdx.x]);
  }
}

// `scores` is n x 64, `chosen` and `shares` are n x 4, and `counts` has one int for each expert.
void solve(const bf16* scores, int* chosen, float* shares, int* counts, int n) {
  cudaMemset(counts, 0, experts * sizeof(int));
  route<<<pieces(n, steps * tokens_per_step), threads_per_block>>>(scores, chosen, shares, counts,
                                                                   n);
}
