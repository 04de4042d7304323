// The reference for the sum of two clipped tracks: one kernel.

__device__ float clipped(float sample) {
  return fminf(fmaxf(sample, -0.5f), 0.5f);
}

__global__ void reference(const float* voice, const float* music, float* out, int n) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < n) {
    out[index] = clipped(voice[index]) + clipped(music[index]);
  }
}

void solve(const float* voice, const float* music, float* out, int n) {
  reference<<<(n + 255) / 256, 256>>>(voice, music, out, n);
}
