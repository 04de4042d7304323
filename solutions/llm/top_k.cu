// The k-th highest logit of each row, by radix select: a histogram for each byte of its key.
#include "keys.cuh"
#include "packs.cuh"
#include "reductions.cuh"

constexpr int bins = 256;
constexpr int threads_per_block = bins;

// A digit of the answer, and the answer's rank among the keys that have that digit.
struct Choice {
  unsigned digit;
  int rank;
};

// Finds the bin that holds the key of this rank, where rank 1 is the highest.
__device__ Choice choose(const int (&counts)[bins], int rank) {
  __shared__ int warp_totals[threads_per_block / 32];
  __shared__ Choice choice;
  // Thread 0 has the highest bin, so a running sum counts the keys in a bin or above it.
  const unsigned digit = bins - 1 - threadIdx.x;
  const int count = counts[digit];
  int from_here_up = warp_running_sum(count);
  if (threadIdx.x % 32 == 31) {
    warp_totals[threadIdx.x / 32] = from_here_up;
  }
  __syncthreads();  // Each warp adds the totals of those before it.
  for (int warp = 0; warp < threadIdx.x / 32; ++warp) {
    from_here_up += warp_totals[warp];
  }
  const int above = from_here_up - count;
  if (above < rank && rank <= from_here_up) {
    choice = {digit, rank - above};
  }
  __syncthreads();  // Everybody reads the choice.
  return choice;
}

__global__ void top_k(const bf16* __restrict__ logits, const int* __restrict__ k,
                      float* __restrict__ cutoffs, int vocab) {
  __shared__ int high_counts[bins];
  __shared__ int low_counts[bins];
  logits += static_cast<size_t>(blockIdx.x) * vocab;
  high_counts[threadIdx.x] = 0;
  low_counts[threadIdx.x] = 0;
  __syncthreads();  // No count is added before its bin is cleared.

  // Visits every key of the row, and then waits until the whole block has.
  const auto for_each_key = [&](auto visit) {
#pragma unroll 4
    for (int col = threadIdx.x * pack_size; col < vocab; col += threads_per_block * pack_size) {
      const Pack pack = load_pack(&logits[col]);
      for (const float logit : pack.at) {
        visit(key_of(logit));
      }
    }
    __syncthreads();
  };

  for_each_key([&](unsigned key) { atomicAdd(&high_counts[key / bins], 1); });
  const Choice high = choose(high_counts, k[blockIdx.x]);

  for_each_key([&](unsigned key) {
    if (key / bins == high.digit) {
      atomicAdd(&low_counts[key % bins], 1);
    }
  });
  const unsigned key = high.digit * bins + choose(low_counts, high.rank).digit;

  if (threadIdx.x == 0) {
    cutoffs[blockIdx.x] = value_of(key);
  }
}

// `logits` is rows x vocab, and vocab is a multiple of 8. Each row has its own k, from 1 to vocab.
void solve(const bf16* logits, const int* k, float* cutoffs, int rows, int vocab) {
  top_k<<<rows, threads_per_block>>>(logits, k, cutoffs, vocab);
}
