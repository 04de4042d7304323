// Stretch or shrink a recording to a new length, with a product that is wide enough.

__global__ void resample(const float* in, float* out, int n, int m) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < m) {
    // The cast comes before the product. The type of `source` has no say in how it is worked out.
    const long long source = static_cast<long long>(index) * n / m;
    out[index] = in[source];
  }
}

// `in` points to n floats in the GPU's memory, and `out` to m.
void solve(const float* in, float* out, int n, int m) {
  resample<<<(m + 255) / 256, 256>>>(in, out, n, m);
}
