// The cross-entropy loss in one pass. No probability is ever stored, or even worked out.
#include <float.h>

#include "packs.cuh"
#include "reductions.cuh"

constexpr int threads_per_block = 256;

__global__ void cross_entropy(const bf16* __restrict__ logits, const int* __restrict__ targets,
                              float* __restrict__ losses, int vocab) {
  logits += static_cast<size_t>(blockIdx.x) * vocab;

  // `total` is the sum of exp(logit - highest) so far. A start of -INFINITY would give a NaN if the
  // first logits were -INFINITY too.
  float highest = -FLT_MAX;
  float total = 0.0f;
#pragma unroll 4
  for (int col = threadIdx.x * pack_size; col < vocab; col += threads_per_block * pack_size) {
    const Pack pack = load_pack(&logits[col]);
    const float before = highest;
    for (const float logit : pack.at) {
      highest = fmaxf(highest, logit);
    }
    total *= __expf(before - highest);
    for (const float logit : pack.at) {
      total += __expf(logit - highest);
    }
  }
  const float row_highest = block_max(highest);
  const float log_total = row_highest + logf(block_sum(total * __expf(highest - row_highest)));

  if (threadIdx.x == 0) {
    const int target = targets[blockIdx.x];
    losses[blockIdx.x] = target < 0 ? 0.0f : log_total - __bfloat162float(logits[target]);
  }
}

// `logits` is rows x vocab, and vocab is a multiple of 8. A target of -1 marks a row of padding.
void solve(const bf16* logits, const int* targets, float* losses, int rows, int vocab) {
  cross_entropy<<<rows, threads_per_block>>>(logits, targets, losses, vocab);
}
