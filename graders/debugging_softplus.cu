// The reference for softplus, in double.

// One input whose result is lost beside 1 even in double, and one whose exponential overflows.
__global__ void plant_extremes(float* in, int n) {
  in[0] = -50 + in[0] / 20;
  if (n > 1) {
    in[n - 1] = 100 + in[n - 1] / 20;
  }
}

__global__ void reference(const float* in, float* out, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < n) {
    out[index] = static_cast<float>(log1p(exp(double{in[index]})));
  }
}

void prepare(float* in, float* out, int n) {
  plant_extremes<<<1, 1>>>(in, n);
}

void solve(const float* in, float* out, int n) {
  reference<<<(n + 255) / 256, 256>>>(in, out, n);
}
