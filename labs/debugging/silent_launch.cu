// Add a bias to every row. It has one bug. The lesson is in silent_launch.md.

__global__ void add_bias(const float* in, const float* bias, float* out, int cols) {
  const int index = blockIdx.x * cols + threadIdx.x;
  out[index] = in[index] + bias[threadIdx.x];
}

// `in` and `out` each point to rows x cols floats in the GPU's memory, and `bias` to cols.
void solve(const float* in, const float* bias, float* out, int rows, int cols) {
  add_bias<<<rows, cols>>>(in, bias, out, cols);
}
