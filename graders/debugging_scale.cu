// The reference for scaling each row: one thread for each element.

__global__ void reference(const float* in, const float* factors, float* out, int elements,
                          int cols) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < elements) {
    out[index] = factors[index / cols] * in[index];
  }
}

void solve(const float* in, const float* factors, float* out, int rows, int cols) {
  reference<<<(rows * cols + 255) / 256, 256>>>(in, factors, out, rows * cols, cols);
}
