// Put a new sample halfway between each two. It has one bug. The lesson is in overrun.md.

__global__ void upsample(const float* in, float* out, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= 2 * n - 1) {
    return;
  }
  const int left = index / 2;
  const int right = left + 1;
  const float weight = index % 2 * 0.5f;
  out[index] = (1 - weight) * in[left] + weight * in[right];
}

// `in` points to n floats in the GPU's memory, and `out` to 2 * n - 1.
void solve(const float* in, float* out, int n) {
  upsample<<<(2 * n - 1 + 255) / 256, 256>>>(in, out, n);
}
