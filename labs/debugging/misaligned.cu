// Scale each row by its own factor. It has one bug. The lesson is in misaligned.md.

__global__ void scale_rows(const float* in, const float* factors, float* out, int cols) {
  const float factor = factors[blockIdx.x];
  const float* row_in = in + blockIdx.x * cols;
  float* row_out = out + blockIdx.x * cols;

  const int groups = cols / 4;
  for (int group = threadIdx.x; group < groups; group += blockDim.x) {
    const int col = 4 * group;
    const float4 four = *reinterpret_cast<const float4*>(row_in + col);
    *reinterpret_cast<float4*>(row_out + col) =
        make_float4(factor * four.x, factor * four.y, factor * four.z, factor * four.w);
  }

  // Up to three floats are left over at the end.
  const int col = 4 * groups + threadIdx.x;
  if (col < cols) {
    row_out[col] = factor * row_in[col];
  }
}

// `in` and `out` each point to rows x cols floats in the GPU's memory, and `factors` to rows.
void solve(const float* in, const float* factors, float* out, int rows, int cols) {
  scale_rows<<<rows, 128>>>(in, factors, out, cols);
}
