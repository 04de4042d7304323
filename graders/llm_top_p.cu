// The reference for the lowest logit of each row's nucleus.
#include "llm_sampling.cuh"

// Picks a logit within 3 of the highest, and puts p within the probability of the tokens that have
// it. Rounding adds up over a row, so p is nearer to an edge in a short row. Then weights that are
// too coarse for a long row are wrong in a short one too.
__global__ void shape_rows(bf16* logits, float* p, int vocab) {
  bf16* row = logits + size_t{blockIdx.x} * vocab;
  const float highest = shape_row(row, vocab);
  const float cutoff = lowest_from(row, vocab, highest - 3 * p[blockIdx.x]);
  double total = 0;
  double above = 0;
  double equal = 0;
  for (int col = threadIdx.x; col < vocab; col += 32) {
    const float logit = widened(row[col]);
    const double weight = __expf(logit - highest);
    total += weight;
    above += logit > cutoff ? weight : 0;
    equal += logit == cutoff ? weight : 0;
  }
  total = sum_of_lanes(total);
  above = sum_of_lanes(above) / total;
  equal = sum_of_lanes(equal) / total;
  const double margin = fmin(equal / 2, fmax(1e-4, 5e-8 * vocab));
  const double share = above + (blockIdx.x / 4 % 2 == 0 ? margin : equal - margin);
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
