// Turn a photo into a sketch, all in registers. The lesson is in strip_pipeline.md.

constexpr int threads_per_block = 128;  // tune: 64, 128, 256
constexpr int strip_rows = 16;          // tune: 8, 16, 32

// A hundred times the grey of the four pixels in three words. __dp4a multiplies the four bytes of
// one word by those of another, and adds the products to its last argument.
__device__ void grey_of_four(int* grey, const unsigned* words) {
  constexpr unsigned weights = 21 | 72 << 8 | 7 << 16;
  grey[0] = __dp4a(words[0], weights, 0u);
  grey[1] = __dp4a(words[0], weights << 24, __dp4a(words[1], weights >> 8, 0u));
  grey[2] = __dp4a(words[1], weights << 16, __dp4a(words[2], weights >> 16, 0u));
  grey[3] = __dp4a(words[2], weights << 8, 0u);
}

// White, darkened by the strength of an edge whose slopes are 900 times too large.
__device__ unsigned pencil_of(float across, float down) {
  const float square = across * across + down * down + 1e-6f;  // rsqrtf(0) would be infinite.
  return static_cast<unsigned>(fmaxf(255.5f - 1.5f / 900 * square * rsqrtf(square), 0.0f));
}

// A row of the photo is `groups` groups of four pixels, and a row of the sketch is one fewer.
__global__ void __launch_bounds__(threads_per_block)
    sketch_photo(const unsigned* __restrict__ rgb, unsigned* __restrict__ sketch, int height,
                 int groups) {
  const int group = blockIdx.x * threads_per_block + threadIdx.x;
  const int first_row = blockIdx.y * strip_rows;
  if (group >= groups - 1) {
    return;
  }

  // TODO: Go down strip_rows + 4 rows of the photo. Each after the first four completes a word of
  // the sketch.
}

// `rgb` points to height x width pixels of three bytes, and `sketch` to (height - 4) x (width - 4)
// bytes. width is a multiple of 4.
void solve(const unsigned char* rgb, unsigned char* sketch, int height, int width) {
  const int groups = width / 4;
  const dim3 grid((groups - 1 + threads_per_block - 1) / threads_per_block,
                  (height - 4 + strip_rows - 1) / strip_rows);
  sketch_photo<<<grid, threads_per_block>>>(reinterpret_cast<const unsigned*>(rgb),
                                            reinterpret_cast<unsigned*>(sketch), height, groups);
}
