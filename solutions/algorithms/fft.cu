// Fourier transforms of 1024 points, in five stages of radix 4, each done in a thread's registers.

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

// Butterfly j of the 256 that join transforms of length `span` into ones of four times that length.
__device__ void butterfly(const float2* from, float2* to, int j, int span) {
  const int k = j % span;
  const float2 once = twiddle(k, 4 * span);
  const float2 twice = once * once;
  const float2 a = from[j];
  const float2 b = from[j + points / 4] * once;
  const float2 c = from[j + 2 * points / 4] * twice;
  const float2 d = from[j + 3 * points / 4] * (once * twice);

  // The transform of four points needs no product: times -i, the parts just change places.
  const float2 turned = make_float2(b.y - d.y, d.x - b.x);
  float2* first = to + 4 * (j - k) + k;
  first[0] = (a + c) + (b + d);
  first[span] = (a - c) + turned;
  first[2 * span] = (a + c) - (b + d);
  first[3 * span] = (a - c) - turned;
}

__global__ void transform(const float2* in, float2* out) {
  __shared__ alignas(16) float2 buffers[2][points];
  butterfly(in + blockIdx.x * points, buffers[0], threadIdx.x, 1);
#pragma unroll
  for (int stage = 1; stage < 4; ++stage) {
    __syncthreads();  // A stage reads what other threads wrote, and overwrites what they read.
    butterfly(buffers[(stage - 1) % 2], buffers[stage % 2], threadIdx.x, 1 << (2 * stage));
  }
  __syncthreads();
  butterfly(buffers[1], out + blockIdx.x * points, threadIdx.x, points / 4);
}

// `in` and `out` each point to batch x 1024 complex numbers in the GPU's memory.
void solve(const float* in, float* out, int batch) {
  transform<<<batch, points / 4>>>(reinterpret_cast<const float2*>(in),
                                   reinterpret_cast<float2*>(out));
}
