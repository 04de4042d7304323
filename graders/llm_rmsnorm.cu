// The reference for RMSNorm with its residual: one warp for each row, in double.
#include "llm_numbers.cuh"

// BF16 is too coarse to show one ordinary square missing from a long row, so each row has one that
// outweighs the rest: the last, the first, or one between. The last of an odd number of rows is
// instead so faint that its mean square is about epsilon.
__global__ void shape_rows(bf16* update, bf16* residual, int rows, int dim) {
  const size_t row = blockIdx.x;
  if (row + 1 == rows && rows % 2 == 1) {
    for (size_t at = row * dim + threadIdx.x; at < (row + 1) * dim; at += 32) {
      store(update[at], widened(update[at]) / 256);
      store(residual[at], widened(residual[at]) / 256);
    }
  } else if (threadIdx.x == 0) {
    store(update[row * dim + (row == 0 ? dim - 1 : (row - 1) * 1237 % dim)], 40.0f);
  }
}

__global__ void reference(const bf16* update, const bf16* gain, bf16* residual, bf16* out,
                          int dim) {
  const size_t start = size_t{blockIdx.x} * dim;
  double squares = 0;
  for (int col = threadIdx.x; col < dim; col += 32) {
    const double sum = widened(residual[start + col]) + widened(update[start + col]);
    squares += sum * sum;
  }
  const double scale = 1 / sqrt(sum_of_lanes(squares) / dim + 1e-5);
  for (int col = threadIdx.x; col < dim; col += 32) {
    const float sum = widened(residual[start + col]) + widened(update[start + col]);
    store(residual[start + col], sum);
    store(out[start + col], sum * scale * widened(gain[col]));
  }
}

void prepare(bf16* update, bf16* gain, bf16* residual, bf16* out, int rows, int dim) {
  shape_rows<<<rows, 32>>>(update, residual, rows, dim);
}

void solve(const bf16* update, const bf16* gain, bf16* residual, bf16* out, int rows, int dim) {
  reference<<<rows, 32>>>(update, gain, residual, out, dim);
}
