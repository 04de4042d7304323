// A separable blur in one launch: down the columns into shared memory, and then along the rows. In
// both, a thread loads a run of pixels once and makes several results of it.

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

  const int source_col = min(max(first_col - halo + static_cast<int>(threadIdx.x), 0), width - 1);
  float column[tile_rows + 2 * radius];
#pragma unroll
  for (int y = 0; y < tile_rows + 2 * radius; ++y) {
    column[y] = in[min(max(first_row - radius + y, 0), height - 1) * width + source_col];
  }
#pragma unroll
  for (int y = 0; y < tile_rows; ++y) {
    tile[y][threadIdx.x] = blur_at(column, y, line);
  }
  __syncthreads();  // A row's pixels come from many threads.

  // A quarter of the block covers a row, and the last four threads of each quarter rest.
  const int x = threadIdx.x % (threads_per_block / 4) * 4;
  if (x >= tile_cols || first_col + x >= width) {
    return;
  }
#pragma unroll
  for (int pass = 0; pass < tile_rows / 4; ++pass) {
    const int y = 4 * pass + threadIdx.x / (threads_per_block / 4);
    alignas(16) float run[4 + 2 * halo];
#pragma unroll
    for (int step = 0; step < 4 + 2 * halo; step += 4) {
      reinterpret_cast<float4&>(run[step]) = reinterpret_cast<const float4&>(tile[y][x + step]);
    }
    // The pixel at x is run[halo], so its window starts at run[1].
    if (first_row + y < height) {
      reinterpret_cast<float4&>(out[(first_row + y) * width + first_col + x]) =
          make_float4(blur_at(run, 1, line), blur_at(run, 2, line), blur_at(run, 3, line),
                      blur_at(run, 4, line));
    }
  }
}

// `in`, `out` and `scratch` each point to height x width floats, and width is a multiple of 4.
void solve(const float* in, const float* weights, float* out, float* scratch, int height,
           int width) {
  const dim3 grid((width + tile_cols - 1) / tile_cols, (height + tile_rows - 1) / tile_rows);
  blur<<<grid, threads_per_block>>>(in, weights, out, height, width);
}
