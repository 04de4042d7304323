// Stretch or shrink a recording to a new length. It has one bug. The lesson is in overflow.md.

__global__ void resample(const float* in, float* out, int n, int m) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < m) {
    const long long source = index * n / m;
    out[index] = in[source];
  }
}

// `in` points to n floats in the GPU's memory, and `out` to m.
void solve(const float* in, float* out, int n, int m) {
  resample<<<(m + 255) / 256, 256>>>(in, out, n, m);
}
