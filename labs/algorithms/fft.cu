// Fourier transforms of 1024 points, with a launch for each stage. The lesson is in fft.md.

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

__global__ void stage(const float2* from, float2* to, int span) {
  butterfly(from + blockIdx.x * points, to + blockIdx.x * points, threadIdx.x, span);
}

// `in` and `out` each point to batch x 1024 complex numbers in the GPU's memory.
void solve(const float* in, float* out, int batch) {
  float2* spare = nullptr;
  cudaMalloc(&spare, sizeof(float2) * batch * points);
  const float2* from = reinterpret_cast<const float2*>(in);
  for (int span = 1; span < points; span *= 2) {
    float2* to = from == spare ? reinterpret_cast<float2*>(out) : spare;
    stage<<<batch, points / 2>>>(from, to, span);
    from = to;
  }
  cudaFree(spare);
}
