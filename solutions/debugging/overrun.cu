// Put a new sample halfway between each two, with no read past the last.

__global__ void upsample(const float* in, float* out, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= 2 * n - 1) {
    return;
  }
  const int left = index / 2;
  // The last sample has no right neighbour. A weight of 0 would not excuse reading one.
  const int right = min(left + 1, n - 1);
  const float weight = index % 2 * 0.5f;
  out[index] = (1 - weight) * in[left] + weight * in[right];
}

// `in` points to n floats in the GPU's memory, and `out` to 2 * n - 1.
void solve(const float* in, float* out, int n) {
  upsample<<<(2 * n - 1 + 255) / 256, 256>>>(in, out, n);
}
