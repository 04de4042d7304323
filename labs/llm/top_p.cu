// The lowest logit of each row's nucleus, one bit at a time. The lesson is in top_p.md.
#include "keys.cuh"
#include "packs.cuh"
#include "reductions.cuh"

constexpr int threads_per_block = 128;

__global__ void top_p(const bf16* __restrict__ logits, const float* __restrict__ p,
                      float* __restrict__ cutoffs, int vocab) {
  logits += static_cast<size_t>(blockIdx.x) * vocab;
  float highest = -INFINITY;
  for (int col = threadIdx.x; col < vocab; col += threads_per_block) {
    highest = fmaxf(highest, __bfloat162float(logits[col]));
  }
  highest = block_max(highest);

  // One pass over the row: the weight of the logits at or above a cutoff.
  const auto weight_from = [&](float cutoff) {
    float sum = 0.0f;
    for (int col = threadIdx.x * pack_size; col < vocab; col += threads_per_block * pack_size) {
      for (const float logit : load_pack(&logits[col]).at) {
        sum += logit >= cutoff ? __expf(logit - highest) : 0.0f;
      }
    }
    return block_sum(sum);
  };

  // TODO: Settle eight bits in a pass, with a histogram of weights.
  const float wanted = p[blockIdx.x] * weight_from(-INFINITY);
  unsigned key = 0;
  for (unsigned bit = 0x8000; bit > 0; bit /= 2) {
    if (weight_from(value_of(key | bit)) >= wanted) {
      key |= bit;
    }
  }

  if (threadIdx.x == 0) {
    cutoffs[blockIdx.x] = value_of(key);
  }
}

// `logits` is rows x vocab, and vocab is a multiple of 8. Each row has its own p, between 0 and 1.
void solve(const bf16* logits, const float* p, float* cutoffs, int rows, int vocab) {
  top_p<<<rows, threads_per_block>>>(logits, p, cutoffs, vocab);
}
