// The reference for the sum of each row's absolute differences: one thread for each row.

__global__ void reference(const int* in, int* totals, int cols) {
  const int* row = in + blockIdx.x * cols;
  int sum = 0;
  for (int col = 1; col < cols; ++col) {
    sum += abs(row[col] - row[col - 1]);
  }
  totals[blockIdx.x] = sum;
}

void solve(const int* in, int* totals, int rows, int cols) {
  reference<<<rows, 1>>>(in, totals, cols);
}
