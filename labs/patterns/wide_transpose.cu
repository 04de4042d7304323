// Transpose a matrix with 16-byte accesses only. The lesson is in wide_transpose.md.

// A block's tile, in squares. It has a thread for each.
constexpr int squares_down = 16;    // tune: 8, 16, 32
constexpr int squares_across = 16;  // tune: 8, 16, 32

// `rows` and `cols` count squares, so a row of `in` is `cols` float4s, and a row of `out` is
// `rows`.
__global__ void transpose(const float4* in, float4* out, int rows, int cols) {
  // TODO: Load a square, pass it through shared memory, and store another, transposed.
}

// `in` points to rows x cols floats, and `out` to cols x rows. Both sizes are multiples of 4.
void solve(const float* in, float* out, int rows, int cols) {
  const int tiles_down = (rows / 4 + squares_down - 1) / squares_down;
  const int tiles_across = (cols / 4 + squares_across - 1) / squares_across;
  // blockIdx.x counts down `in`, so that blocks which run together store along the same rows of
  // `out`.
  transpose<<<dim3(tiles_down, tiles_across), squares_down * squares_across>>>(
      reinterpret_cast<const float4*>(in), reinterpret_cast<float4*>(out), rows / 4, cols / 4);
}
