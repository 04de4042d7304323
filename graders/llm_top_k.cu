// The reference for the k-th highest logit of each row.
#include "llm_sampling.cuh"

// k is 1, 2, up to 64, or anything short of the banned tokens. In one row of five it is then moved
// to the last of its equals, so that one logit too few gives another answer.
__global__ void shape_rows(bf16* logits, int* k, int vocab) {
  bf16* row = logits + size_t{blockIdx.x} * vocab;
  shape_row(row, vocab);
  const int allowed = vocab - (vocab + 12) / 16;
  const int kind = blockIdx.x % 5;
  int wanted = kind < 2 ? kind + 1 : 1 + k[blockIdx.x] % (kind == 2 ? min(allowed, 64) : allowed);
  if (kind == 4) {
    const float cutoff = widened(row[vocab / 8 * 4 - 4]);
    int count = 0;
    for (int col = threadIdx.x; col < vocab; col += 32) {
      count += widened(row[col]) >= cutoff;
    }
    wanted = sum_of_lanes(count);
  }
  __syncwarp();
  if (threadIdx.x == 0) {
    k[blockIdx.x] = wanted;
  }
}

__global__ void reference(const bf16* logits, const int* k, float* cutoffs, int vocab) {
  const float cutoff = highest_cutoff(logits + size_t{blockIdx.x} * vocab, vocab, k[blockIdx.x],
                                      [](float) { return 1.0f; });
  if (threadIdx.x == 0) {
    cutoffs[blockIdx.x] = cutoff;
  }
}

void prepare(bf16* logits, int* k, float* cutoffs, int rows, int vocab) {
  shape_rows<<<rows, 32>>>(logits, k, vocab);
}

void solve(const bf16* logits, const int* k, float* cutoffs, int rows, int vocab) {
  reference<<<rows, 32>>>(logits, k, cutoffs, vocab);
}
