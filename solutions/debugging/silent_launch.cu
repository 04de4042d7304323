// Add a bias to every row, with a block whose size does not depend on the input.

#include <cstdio>

constexpr int threads_per_block = 256;

__global__ void add_bias(const float* in, const float* bias, float* out, int cols) {
  for (int col = threadIdx.x; col < cols; col += blockDim.x) {
    const int index = blockIdx.x * cols + col;
    out[index] = in[index] + bias[col];
  }
}

// `in` and `out` each point to rows x cols floats in the GPU's memory, and `bias` to cols.
void solve(const float* in, const float* bias, float* out, int rows, int cols) {
  add_bias<<<rows, threads_per_block>>>(in, bias, out, cols);
  const cudaError_t error = cudaGetLastError();
  if (error != cudaSuccess) {
    printf("add_bias was not launched: %s\n", cudaGetErrorString(error));
  }
}
