// The reference for the cross-entropy loss: one warp for each row.
#include "llm_numbers.cuh"

// Of every four rows, the first has a large last logit, and the second a first one that overflows
// unless the maximum sees it. The third lies so low that every plain exponential is 0, and starts
// with 8 logits of -infinity. Row 4 is padding, unless the rows are a multiple of 4.
__global__ void shape_rows(bf16* logits, int* targets, int rows, int vocab) {
  const int row = blockIdx.x;
  logits += size_t{blockIdx.x} * vocab;
  const int banned = row % 4 == 2 && vocab > 8 ? 8 : 0;
  for (int col = threadIdx.x; row % 4 == 2 && col < vocab; col += 32) {
    store(logits[col], col < banned ? -INFINITY : widened(logits[col]) - 120);
  }
  if (threadIdx.x == 0) {
    targets[row] = row == 4 && rows % 4 != 0 ? -1 : banned + targets[row] % (vocab - banned);
    if (row % 4 < 2) {
      store(logits[row % 4 == 0 ? vocab - 1 : 0], row % 4 == 0 ? 9.0f : 120.0f);
    }
  }
}

__global__ void reference(const bf16* logits, const int* targets, float* losses, int vocab) {
  logits += size_t{blockIdx.x} * vocab;
  // A double holds the exponential of any of these logits, so no maximum is needed.
  double total = 0;
  for (int col = threadIdx.x; col < vocab; col += 32) {
    total += exp(double{widened(logits[col])});
  }
  total = sum_of_lanes(total);
  const int target = targets[blockIdx.x];
  if (threadIdx.x == 0) {
    losses[blockIdx.x] = target < 0 ? 0 : log(total) - widened(logits[target]);
  }
}

void prepare(bf16* logits, int* targets, float* losses, int rows, int vocab) {
  shape_rows<<<rows, 32>>>(logits, targets, rows, vocab);
}

void solve(const bf16* logits, const int* targets, float* losses, int rows, int vocab) {
  reference<<<rows, 32>>>(logits, targets, losses, vocab);
}
