// The reference for a product with 4-bit weights: one warp for each row, in double.
#include "llm_numbers.cuh"

__global__ void reference(const unsigned* weights, const bf16* scales, const bf16* x, bf16* y,
                          int cols) {
  const size_t start = size_t{blockIdx.x} * cols;
  double sum = 0;
  for (int col = threadIdx.x; col < cols; col += 32) {
    const int steps = static_cast<int>(weights[(start + col) >> 3] >> (col & 7) * 4 & 15) - 8;
    sum += double{widened(scales[(start + col) >> 5])} * steps * widened(x[col]);
  }
  sum = sum_of_lanes(sum);
  if (threadIdx.x == 0) {
    store(y[blockIdx.x], sum);
  }
}

__global__ void shrink_every_third(bf16* x, int cols) {
  for (int col = 3 * threadIdx.x; col < cols; col += 3 * blockDim.x) {
    store(x[col], widened(x[col]) / 16);
  }
}

// In the case with whole numbers, this makes even the sum of one group too long for BF16.
void prepare(unsigned* weights, bf16* scales, bf16* x, bf16* y, int rows, int cols) {
  if (rows == 48) {
    shrink_every_third<<<1, 256>>>(x, cols);
  }
}

void solve(const unsigned* weights, const bf16* scales, const bf16* x, bf16* y, int rows,
           int cols) {
  reference<<<rows, 32>>>(weights, scales, x, y, cols);
}
