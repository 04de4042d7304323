// The k-th highest logit of each row, one bit at a time. The lesson is in top_k.md.
#include "keys.cuh"
#include "packs.cuh"
#include "reductions.cuh"

constexpr int threads_per_block = 128;

__global__ void top_k(const bf16* __restrict__ logits, const int* __restrict__ k,
                      float* __restrict__ cutoffs, int vocab) {
  logits += static_cast<size_t>(blockIdx.x) * vocab;

  // TODO: Each pass over the row settles one bit of the key. Settle eight.
  unsigned key = 0;
  for (unsigned bit = 0x8000; bit > 0; bit /= 2) {
    const float cutoff = value_of(key | bit);
    float count = 0.0f;
    for (int col = threadIdx.x * pack_size; col < vocab; col += threads_per_block * pack_size) {
      for (const float logit : load_pack(&logits[col]).at) {
        count += logit >= cutoff ? 1.0f : 0.0f;
      }
    }
    if (block_sum(count) >= k[blockIdx.x]) {
      key |= bit;
    }
  }

  if (threadIdx.x == 0) {
    cutoffs[blockIdx.x] = value_of(key);
  }
}

// `logits` is rows x vocab, and vocab is a multiple of 8. Each row has its own k, from 1 to vocab.
void solve(const bf16* logits, const int* k, float* cutoffs, int rows, int vocab) {
  top_k<<<rows, threads_per_block>>>(logits, k, cutoffs, vocab);
}
