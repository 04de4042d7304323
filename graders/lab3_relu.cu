// The reference for ReLU: one thread for each element.

__global__ void reference(const float* in, float* out, int n) {
  const size_t index = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (index < n) {
    out[index] = in[index] > 0 ? in[index] : 0.0f;
  }
}

// A tail has code of its own, and too few elements to be sure of both signs. So it is positive
// after an even number of groups of four, and negative after an odd number.
__global__ void sign_tail(float* in, int n) {
  float& value = in[n / 4 * 4 + threadIdx.x];
  value = (n / 4 % 2 == 0 ? 1.0f : -1.0f) * (fabsf(value) + 0.125f);
}

void prepare(float* in, float* out, int n) {
  if (n % 4 != 0) {
    sign_tail<<<1, n % 4>>>(in, n);
  }
}

void solve(const float* in, float* out, int n) {
  reference<<<(n + 255) / 256, 256>>>(in, out, n);
}
