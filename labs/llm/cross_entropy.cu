// The cross-entropy loss, straight from its formula. The lesson is in cross_entropy.md.
#include <float.h>

#include "packs.cuh"
#include "reductions.cuh"

constexpr int threads_per_block = 256;

__global__ void cross_entropy(const bf16* __restrict__ logits, const int* __restrict__ targets,
                              float* __restrict__ losses, int vocab) {
  logits += static_cast<size_t>(blockIdx.x) * vocab;

  // TODO: These exponentials overflow in some rows, and all vanish in others.
  float total = 0.0f;
  for (int col = threadIdx.x; col < vocab; col += threads_per_block) {
    total += expf(__bfloat162float(logits[col]));
  }
  const float log_total = logf(block_sum(total));

  if (threadIdx.x == 0) {
    const int target = targets[blockIdx.x];
    losses[blockIdx.x] = target < 0 ? 0.0f : log_total - __bfloat162float(logits[target]);
  }
}

// `logits` is rows x vocab, and vocab is a multiple of 8. A target of -1 marks a row of padding.
void solve(const bf16* logits, const int* targets, float* losses, int rows, int vocab) {
  cross_entropy<<<rows, threads_per_block>>>(logits, targets, losses, vocab);
}
