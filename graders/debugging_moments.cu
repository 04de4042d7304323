// The reference for the mean and the variance of each row: one thread for each, in double.

__global__ void reference(const float* in, float* means, float* variances, int cols) {
  const float* row = in + blockIdx.x * cols;
  double sum = 0;
  double squares = 0;
  for (int col = 0; col < cols; ++col) {
    sum += row[col];
    squares += double{row[col]} * row[col];
  }
  const double mean = sum / cols;
  means[blockIdx.x] = static_cast<float>(mean);
  variances[blockIdx.x] = static_cast<float>(squares / cols - mean * mean);
}

void solve(const float* in, float* means, float* variances, int rows, int cols) {
  reference<<<rows, 1>>>(in, means, variances, cols);
}
