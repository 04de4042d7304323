// One step of heat flow in a box, with a thread for each cell. The lesson is in stencil_3d.md.

// A cell keeps 0.4 of its heat, and gets 0.1 of each neighbour's.
__device__ float heat_of(float centre, float left, float right, float up, float down, float front,
                         float back) {
  return 0.4f * centre + 0.1f * (left + right + up + down + front + back);
}

__global__ void flow(const float* __restrict__ in, float* __restrict__ out, int planes, int rows,
                     int cols) {
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= rows || col >= cols) {
    return;
  }
  // How far away each neighbour is. At a wall, a cell is its own neighbour.
  const int left = col > 0 ? -1 : 0;
  const int right = col < cols - 1 ? 1 : 0;
  const int up = row > 0 ? -cols : 0;
  const int down = row < rows - 1 ? cols : 0;
  const int area = rows * cols;

  const int plane = blockIdx.z;
  const int front = plane > 0 ? -area : 0;
  const int back = plane < planes - 1 ? area : 0;
  const int index = plane * area + row * cols + col;
  const float* cell = in + index;
  out[index] =
      heat_of(cell[0], cell[left], cell[right], cell[up], cell[down], cell[front], cell[back]);
}

// `in` and `out` each point to planes x rows x cols floats, and cols is a multiple of 4.
void solve(const float* in, float* out, int planes, int rows, int cols) {
  const dim3 block(32, 8);
  const dim3 grid((cols + block.x - 1) / block.x, (rows + block.y - 1) / block.y, planes);
  flow<<<grid, block>>>(in, out, planes, rows, cols);
}
