// A separable blur in one launch. The lesson is in fused_blur.md.

constexpr int radius = 7;
constexpr int window = 2 * radius + 1;
constexpr int halo = 8;                 // The radius, rounded up to whole float4s.
constexpr int threads_per_block = 256;  // tune: 128, 256, 512
constexpr int tile_rows = 16;           // tune: 8, 16, 24, 32
constexpr int tile_cols = threads_per_block - 2 * halo;

// Blurs the middle one of values[first] to values[first + 14].
template <int size>
__device__ float blur_at(const float (&values)[size], int first, const float (&line)[window]) {
  float sum = 0;
#pragma unroll
  for (int step = 0; step < window; ++step) {
    sum += line[step] * values[first + step];
  }
  return sum;
}

__global__ void __launch_bounds__(threads_per_block)
    blur(const float* in, const float* weights, float* out, int height, int width) {
  __shared__ alignas(16) float tile[tile_rows][threads_per_block];
  const int first_row = blockIdx.y * tile_rows;
  const int first_col = blockIdx.x * tile_cols;
  float line[window];
#pragma unroll
  for (int step = 0; step < window; ++step) {
    line[step] = weights[step];
  }

  // TODO: Blur down a column of the tile or its halo, into `tile`.

  // TODO: Blur along the rows of `tile`, four pixels at a time, into `out`.
}

// `in`, `out` and `scratch` each point to height x width floats, and width is a multiple of 4.
void solve(const float* in, const float* weights, float* out, float* scratch, int height,
           int width) {
  const dim3 grid((width + tile_cols - 1) / tile_cols, (height + tile_rows - 1) / tile_rows);
  blur<<<grid, threads_per_block>>>(in, weights, out, height, width);
}
