// One step of heat flow in a box. Each thread marches through the planes, with three of them in
// registers.

constexpr int planes_per_thread = 4;  // tune: 4, 8, 16, 32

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

  const int first_plane = blockIdx.z * planes_per_thread;
  const int end_plane = min(first_plane + planes_per_thread, planes);
  int index = first_plane * area + row * cols + col;
  float front = in[first_plane > 0 ? index - area : index];
  float centre = in[index];
#pragma unroll 2
  for (int plane = first_plane; plane < end_plane; ++plane) {
    const float* cell = in + index;
    const float back = cell[plane < planes - 1 ? area : 0];
    out[index] = heat_of(centre, cell[left], cell[right], cell[up], cell[down], front, back);
    front = centre;
    centre = back;
    index += area;
  }
}

// `in` and `out` each point to planes x rows x cols floats, and cols is a multiple of 4.
void solve(const float* in, float* out, int planes, int rows, int cols) {
  const dim3 block(32, 8);
  const dim3 grid((cols + block.x - 1) / block.x, (rows + block.y - 1) / block.y,
                  (planes + planes_per_thread - 1) / planes_per_thread);
  flow<<<grid, block>>>(in, out, planes, rows, cols);
}
