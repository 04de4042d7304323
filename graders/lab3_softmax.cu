// The reference for a softmax of each row: one thread for each row, in double.

// Of every four rows, one overflows and one underflows unless its maximum is subtracted, and one
// overflows if the maximum misses a single element. That element moves in from each end in turn.
__global__ void shift_rows(float* in, int rows, int cols) {
  const size_t index = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const size_t row = index / cols;
  if (row >= rows) {
    return;
  }
  const size_t inset = row / 8 * 37 % cols;
  const bool is_peak = index % cols == (row / 4 % 2 == 0 ? cols - 1 - inset : inset);
  if (row % 4 == 1 || (row % 4 == 3 && is_peak)) {
    in[index] += 110.0f;
  } else if (row % 4 == 2) {
    in[index] -= 110.0f;
  }
}

__global__ void reference(const float* in, float* out, int rows, int cols) {
  const size_t row = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (row >= rows) {
    return;
  }
  // A double holds the exponential of any of these inputs, so no maximum is needed.
  double sum = 0;
  for (int col = 0; col < cols; ++col) {
    sum += exp(double{in[row * cols + col]});
  }
  for (int col = 0; col < cols; ++col) {
    out[row * cols + col] = static_cast<float>(exp(double{in[row * cols + col]}) / sum);
  }
}

void prepare(float* in, float* out, int rows, int cols) {
  shift_rows<<<(static_cast<size_t>(rows) * cols + 255) / 256, 256>>>(in, rows, cols);
}

void solve(const float* in, float* out, int rows, int cols) {
  reference<<<(rows + 31) / 32, 32>>>(in, out, rows, cols);
}
