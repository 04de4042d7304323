// Draws a token from each row, with one thread for each. The lesson is in sample.md.
#include "packs.cuh"
#include "reductions.cuh"

// TODO: Give each row a block.
__global__ void sample(const bf16* logits, const float* cutoffs, const float* draws, int* tokens,
                       int rows, int vocab) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) {
    return;
  }
  logits += static_cast<size_t>(row) * vocab;
  const float cutoff = cutoffs[row];

  float highest = -INFINITY;
  float total = 0.0f;
  for (int col = 0; col < vocab; col += pack_size) {
    for (const float logit : load_pack(&logits[col]).at) {
      if (logit > highest) {
        total *= __expf(highest - logit);
        highest = logit;
      }
      total += logit >= cutoff ? __expf(logit - highest) : 0.0f;
    }
  }

  // If rounding leaves a little over at the end, the last token that was not cut off stands.
  float left = draws[row] * total;
  for (int col = 0; col < vocab && left >= 0.0f; ++col) {
    const float logit = __bfloat162float(logits[col]);
    if (logit >= cutoff) {
      tokens[row] = col;
      left -= __expf(logit - highest);
    }
  }
}

// `logits` is rows x vocab, and vocab is a multiple of 8. Each row has a finite cutoff, which at
// least one logit reaches, and a draw from 0 up to 1.
void solve(const bf16* logits, const float* cutoffs, const float* draws, int* tokens, int rows,
           int vocab) {
  sample<<<pieces(rows, 32), 32>>>(logits, cutoffs, draws, tokens, rows, vocab);
}
