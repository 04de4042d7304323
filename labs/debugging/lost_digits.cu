// Softplus: log(1 + exp(x)) of each element. It has one bug. The lesson is in lost_digits.md.

__global__ void softplus(const float* in, float* out, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < n) {
    // Taking out the larger of x and 0 keeps the exponential from overflowing.
    const float x = in[index];
    const float small = expf(-fabsf(x));
    out[index] = fmaxf(x, 0.0f) + logf(1 + small);
  }
}

// `in` and `out` each point to n floats in the GPU's memory.
void solve(const float* in, float* out, int n) {
  softplus<<<(n + 255) / 256, 256>>>(in, out, n);
}
