// Fourier transforms of 1024 points. A block takes one through all ten stages in shared memory.

constexpr int points = 1024;
constexpr float pi = 3.14159265f;

// A complex number is a float2, with its real part in x.
__device__ float2 operator+(float2 a, float2 b) {
  return make_float2(a.x + b.x, a.y + b.y);
}
__device__ float2 operator-(float2 a, float2 b) {
  return make_float2(a.x - b.x, a.y - b.y);
}
__device__ float2 operator*(float2 a, float2 b) {
  return make_float2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// exp(-2 pi i k / length). The fast sine and cosine are good to 4e-7 within half a turn.
__device__ float2 twiddle(int k, int length) {
  float2 result;
  __sincosf(-2 * pi / length * k, &result.y, &result.x);
  return result;
}

// Butterfly j of the 512 that join transforms of length `span` into ones of twice that length.
__device__ void butterfly(const float2* from, float2* to, int j, int span) {
  const int k = j % span;
  const float2 even = from[j];
  const float2 odd = from[j + points / 2] * twiddle(k, 2 * span);
  to[2 * (j - k) + k] = even + odd;
  to[2 * (j - k) + k + span] = even - odd;
}

__global__ void transform(const float2* in, float2* out) {
  __shared__ float2 buffers[2][points];
  butterfly(in + blockIdx.x * points, buffers[0], threadIdx.x, 1);
#pragma unroll
  for (int stage = 1; stage < 9; ++stage) {
    __syncthreads();  // A stage reads what other threads wrote, and overwrites what they read.
    butterfly(buffers[(stage - 1) % 2], buffers[stage % 2], threadIdx.x, 1 << stage);
  }
  __syncthreads();
  butterfly(buffers[0], out + blockIdx.x * points, threadIdx.x, points / 2);
}

// `in` and `out` each point to batch x 1024 complex numbers in the GPU's memory.
void solve(const float* in, float* out, int batch) {
  transform<<<batch, points / 2>>>(reinterpret_cast<const float2*>(in),
                                   reinterpret_cast<float2*>(out));
}
