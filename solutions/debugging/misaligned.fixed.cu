// Scale each row by its own factor, one float at a time: right at any address, but no longer wide.

__global__ void scale_rows(const float* in, const float* factors, float* out, int cols) {
  const float factor = factors[blockIdx.x];
  for (int col = threadIdx.x; col < cols; col += blockDim.x) {
    out[blockIdx.x * cols + col] = factor * in[blockIdx.x * cols + col];
  }
}

// `in` and `out` each point to rows x cols floats in the GPU's memory, and `factors` to rows.
void solve(const float* in, const float* factors, float* out, int rows, int cols) {
  scale_rows<<<rows, 128>>>(in, factors, out, cols);
}
