// The reference for the lowest logit of each row's nucleus.
#include "llm_sampling.cuh"

// Picks a logit within 3 of the highest, and puts p half way through the probability of the tokens
// that have it, so that no rounding can change the answer.
__global__ void shape_rows(bf16* logits, float* p, int vocab) {
  bf16* row = logits + size_t{blockIdx.x} * vocab;
  const float highest = shape_row(row, vocab);
  const float cutoff = lowest_from(row, vocab, highest - 3 * p[blockIdx.x]);
  double total = 0;
  double wanted = 0;
  for (int col = threadIdx.x; col < vocab; col += 32) {
    const float logit = widened(row[col]);
    const double weight = __expf(logit - highest);
    total += weight;
    wanted += logit > cutoff ? weight : logit == cutoff ? weight / 2 : 0;
  }
  const double share = sum_of_lanes(wanted) / sum_of_lanes(total);
  __syncwarp();
  if (threadIdx.x == 0) {
    p[blockIdx.x] = share;
  }
}

__global__ void reference(const bf16* logits, const float* p, float* cutoffs, int vocab) {
  const bf16* row = logits + size_t{blockIdx.x} * vocab;
  const auto weight = [shift = shift_of(blockIdx.x)](float logit) { return __expf(logit - shift); };
  double total = 0;
  for (int col = threadIdx.x; col < vocab; col += 32) {
    total += weight(widened(row[col]));
  }
  const float cutoff = highest_cutoff(row, vocab, p[blockIdx.x] * sum_of_lanes(total), weight);
  if (threadIdx.x == 0) {
    cutoffs[blockIdx.x] = cutoff;
  }
}

void prepare(bf16* logits, float* p, float* cutoffs, int rows, int vocab) {
  shape_rows<<<rows, 32>>>(logits, p, vocab);
}

void solve(const bf16* logits, const float* p, float* cutoffs, int rows, int vocab) {
  reference<<<rows, 32>>>(logits, p, cutoffs, vocab);
}
