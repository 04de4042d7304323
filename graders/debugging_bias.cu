// The reference for adding a bias to every row: one thread for each element.

__global__ void reference(const float* in, const float* bias, float* out, int elements, int cols) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < elements) {
    out[index] = in[index] + bias[index % cols];
  }
}

void solve(const float* in, const float* bias, float* out, int rows, int cols) {
  reference<<<(rows * cols + 255) / 256, 256>>>(in, bias, out, rows * cols, cols);
}
