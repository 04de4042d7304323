// Add up each column of a matrix, with one thread for each sum.

__global__ void column_sums(const float* in, float* out, int rows, int cols) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  if (col < cols) {
    // Every thread has its own `sum`, in a register.
    float sum = 0;
    // In each iteration, neighbouring threads read neighbouring elements of one row.
    for (int row = 0; row < rows; ++row) {
      sum += in[row * cols + col];
    }
    out[col] = sum;
  }
}

void solve(const float* in, float* out, int rows, int cols) {
  // The launch is sized by the output, however many rows there are.
  const int threads_per_block = 256;
  const int blocks = (cols + threads_per_block - 1) / threads_per_block;
  column_sums<<<blocks, threads_per_block>>>(in, out, rows, cols);
}
