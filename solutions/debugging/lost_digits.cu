// Softplus: log(1 + exp(x)) of each element, to nearly all the digits of a float.

__global__ void softplus(const float* in, float* out, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < n) {
    // Taking out the larger of x and 0 keeps the exponential from overflowing.
    const float x = in[index];
    const float small = expf(-fabsf(x));
    // log1pf never forms 1 + small, in which the digits of `small` would be rounded away.
    out[index] = fmaxf(x, 0.0f) + log1pf(small);
  }
}

// `in` and `out` each point to n floats in the GPU's memory.
void solve(const float* in, float* out, int n) {
  softplus<<<(n + 255) / 256, 256>>>(in, out, n);
}
