// The reference for the backward pass of RMSNorm, in double.
#include "llm_numbers.cuh"

// Each row has one element that outweighs the rest, so that a sum which misses it is far out. The
// last of an odd number of rows is instead so faint that its mean square is about epsilon.
__global__ void shape_rows(bf16* x, int rows, int dim) {
  const size_t row = blockIdx.x;
  x += row * dim;
  if (row + 1 == rows && rows % 2 == 1) {
    for (int col = threadIdx.x; col < dim; col += 32) {
      store(x[col], widened(x[col]) / 256);
    }
  } else if (threadIdx.x == 0) {
    store(x[row == 0 ? dim - 1 : (row - 1) * 1237 % dim], 40.0f);
  }
}

__global__ void row_gradients(const bf16* x, const bf16* gain, const bf16* d_out, bf16* d_x,
                              double* scales, int dim) {
  const size_t start = size_t{blockIdx.x} * dim;
  double squares = 0;
  double products = 0;
  for (int col = threadIdx.x; col < dim; col += 32) {
    const double value = widened(x[start + col]);
    squares += value * value;
    products += value * widened(d_out[start + col]) * widened(gain[col]);
  }
  const double scale = 1 / sqrt(sum_of_lanes(squares) / dim + 1e-5);
  const double pull = sum_of_lanes(products) / dim * scale * scale;
  for (int col = threadIdx.x; col < dim; col += 32) {
    const double direct = double{widened(d_out[start + col])} * widened(gain[col]);
    store(d_x[start + col], scale * (direct - widened(x[start + col]) * pull));
  }
  if (threadIdx.x == 0) {
    scales[blockIdx.x] = scale;
  }
}

__global__ void gain_gradients(const bf16* x, const bf16* d_out, const double* scales,
                               float* d_gain, int rows, int dim) {
  const size_t col = thread_index();
  if (col < dim) {
    double sum = 0;
    for (size_t row = 0; row < rows; ++row) {
      sum += scales[row] * widened(x[row * dim + col]) * widened(d_out[row * dim + col]);
    }
    d_gain[col] = sum;
  }
}

void prepare(bf16* x, bf16* gain, bf16* d_out, bf16* d_x, float* d_gain, int rows, int dim) {
  shape_rows<<<rows, 32>>>(x, rows, dim);
}

void solve(const bf16* x, const bf16* gain, const bf16* d_out, bf16* d_x, float* d_gain, int rows,
           int dim) {
  double* scales = nullptr;
  cudaMalloc(&scales, rows * sizeof(double));
  row_gradients<<<rows, 32>>>(x, gain, d_out, d_x, scales, dim);
  gain_gradients<<<blocks_for(dim), 128>>>(x, d_out, scales, d_gain, rows, dim);
  cudaFree(scales);
}
