// Transpose a matrix with 16-byte accesses only. Threads transpose squares of 4 x 4 in their
// registers, and the squares change places in shared memory.

// A block's tile, in squares. It has a thread for each.
constexpr int squares_down = 16;    // tune: 8, 16, 32
constexpr int squares_across = 16;  // tune: 8, 16, 32

// `rows` and `cols` count squares, so a row of `in` is `cols` float4s, and a row of `out` is
// `rows`.
__global__ void transpose(const float4* in, float4* out, int rows, int cols) {
  // tile[k][col][row] is row k of the transpose of the square at [row][col]. The padding puts the
  // eight lanes that store together on different banks.
  __shared__ float4 tile[4][squares_across][squares_down + 1];
  const int first_row = blockIdx.x * squares_down;
  const int first_col = blockIdx.y * squares_across;

  // Neighbouring lanes take neighbouring squares of a row of `in`,
  int row = threadIdx.x / squares_across;
  int col = threadIdx.x % squares_across;
  if (first_row + row < rows && first_col + col < cols) {
    const float4* square = in + 4 * (first_row + row) * cols + first_col + col;
    const float4 a = square[0];
    const float4 b = square[cols];
    const float4 c = square[2 * cols];
    const float4 d = square[3 * cols];
    tile[0][col][row] = make_float4(a.x, b.x, c.x, d.x);
    tile[1][col][row] = make_float4(a.y, b.y, c.y, d.y);
    tile[2][col][row] = make_float4(a.z, b.z, c.z, d.z);
    tile[3][col][row] = make_float4(a.w, b.w, c.w, d.w);
  }
  __syncthreads();  // Each thread stores a square that another has loaded.

  // and now those of a row of `out`.
  row = threadIdx.x % squares_down;
  col = threadIdx.x / squares_down;
  if (first_row + row < rows && first_col + col < cols) {
    float4* square = out + 4 * (first_col + col) * rows + first_row + row;
#pragma unroll
    for (int k = 0; k < 4; ++k) {
      square[k * rows] = tile[k][col][row];
    }
  }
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
