// Widens a BF16 matrix to FP32. TMA fetches each tile, and the threads read it from shared memory.
#include "hopper.cuh"

constexpr int tile_rows = 16;
constexpr int threads_per_block = 128;

// Where column `col` of a row lies, after TMA has swizzled the tile.
__device__ int swizzled(int row, int col) {
  col ^= row % 8 * 8;
  return col;
}

__global__ void widen(const __grid_constant__ CUtensorMap map, float* out, int rows, int cols) {
  __shared__ alignas(1024) TileRow tile[tile_rows];
  __shared__ Barrier full;
  const int first_row = blockIdx.y * tile_rows;
  const int first_col = blockIdx.x * tile_depth;
  if (threadIdx.x == 0) {
    set_up(full, 1);
  }
  // Nobody uses a barrier before it is set up.
  __syncthreads();

  if (threadIdx.x == 0) {
    // The whole box counts, also where it lies past the edge.
    arrive_and_expect(full, sizeof tile);
    load_box(tile, map, first_row, first_col, full);
  }
  wait(full, 0);

  for (int index = threadIdx.x; index < tile_rows * tile_depth; index += threads_per_block) {
    const int row = index / tile_depth;
    const int col = index % tile_depth;
    if (first_row + row < rows && first_col + col < cols) {
      const bf16 value = tile[row][swizzled(row, col)];
      out[(first_row + row) * cols + first_col + col] = __bfloat162float(value);
    }
  }
}

void solve(const bf16* in, float* out, int rows, int cols) {
  const dim3 grid((cols + tile_depth - 1) / tile_depth, (rows + tile_rows - 1) / tile_rows);
  widen<<<grid, threads_per_block>>>(tensor_map(in, rows, cols, tile_rows), out, rows, cols);
}
