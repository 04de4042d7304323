// The reference for doubling a sample rate: a thread for each input, and the midpoint after it.

__global__ void reference(const float* in, float* out, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < n) {
    out[2 * index] = in[index];
  }
  if (index + 1 < n) {
    out[2 * index + 1] = static_cast<float>((double{in[index]} + in[index + 1]) / 2);
  }
}

void solve(const float* in, float* out, int n) {
  reference<<<(n + 255) / 256, 256>>>(in, out, n);
}
