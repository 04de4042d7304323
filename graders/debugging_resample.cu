// The reference for resampling: each output takes the input at the same share of the length.

__global__ void reference(const float* in, float* out, size_t n, size_t m) {
  const size_t index = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (index < m) {
    out[index] = in[index * n / m];
  }
}

void solve(const float* in, float* out, int n, int m) {
  reference<<<(m + 255) / 256, 256>>>(in, out, n, m);
}
