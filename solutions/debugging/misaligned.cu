// Scale each row by its own factor, four floats at a time wherever their address allows it.

__global__ void scale_rows(const float* in, const float* factors, float* out, int cols) {
  const float factor = factors[blockIdx.x];
  const float* row_in = in + blockIdx.x * cols;
  float* row_out = out + blockIdx.x * cols;

  // Both buffers start at a multiple of 16 bytes, but a row need not. Its head is the floats that
  // come before the first such address.
  const int head = min((4 - blockIdx.x * cols % 4) % 4, cols);
  if (threadIdx.x < head) {
    row_out[threadIdx.x] = factor * row_in[threadIdx.x];
  }

  const int groups = (cols - head) / 4;
  for (int group = threadIdx.x; group < groups; group += blockDim.x) {
    const int col = head + 4 * group;
    const float4 four = *reinterpret_cast<const float4*>(row_in + col);
    *reinterpret_cast<float4*>(row_out + col) =
        make_float4(factor * four.x, factor * four.y, factor * four.z, factor * four.w);
  }

  // Up to three floats are left over at the end.
  const int col = head + 4 * groups + threadIdx.x;
  if (col < cols) {
    row_out[col] = factor * row_in[col];
  }
}

// `in` and `out` each point to rows x cols floats in the GPU's memory, and `factors` to rows.
void solve(const float* in, const float* factors, float* out, int rows, int cols) {
  scale_rows<<<rows, 128>>>(in, factors, out, cols);
}
