// The reference for reversing each row of a matrix.

__global__ void reference(const float* in, float* out, int cols) {
  out[blockIdx.x * cols + cols - 1 - threadIdx.x] = in[blockIdx.x * cols + threadIdx.x];
}

void solve(const float* in, float* out, int rows, int cols) {
  reference<<<rows, cols>>>(in, out, cols);
}
