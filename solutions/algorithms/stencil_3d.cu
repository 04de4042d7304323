// One step of heat flow in a box. Each thread marches through the planes with four cells of a row.

constexpr int planes_per_thread = 4;  // tune: 4, 8, 16, 32
constexpr int block_rows = 8;         // tune: 2, 4, 8, 16

// A cell keeps 0.4 of its heat, and gets 0.1 of each neighbour's.
__device__ float heat_of(float centre, float left, float right, float up, float down, float front,
                         float back) {
  return 0.4f * centre + 0.1f * (left + right + up + down + front + back);
}

__device__ float4 four_at(const float* first) {
  return *reinterpret_cast<const float4*>(first);
}

__global__ void flow(const float* __restrict__ in, float* __restrict__ out, int planes, int rows,
                     int cols) {
  const int col = 4 * (blockIdx.x * blockDim.x + threadIdx.x);
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= rows || col >= cols) {
    return;
  }
  // How far each neighbour is from the first of the four. At a wall, a cell is its own neighbour.
  const int left = col > 0 ? -1 : 0;
  const int right = col < cols - 4 ? 4 : 3;
  const int up = row > 0 ? -cols : 0;
  const int down = row < rows - 1 ? cols : 0;
  const int area = rows * cols;

  const int first_plane = blockIdx.z * planes_per_thread;
  const int end_plane = min(first_plane + planes_per_thread, planes);
  int index = first_plane * area + row * cols + col;
  float4 front = four_at(&in[first_plane > 0 ? index - area : index]);
  float4 centre = four_at(&in[index]);
#pragma unroll 2
  for (int plane = first_plane; plane < end_plane; ++plane) {
    const float* cell = in + index;
    const float4 back = four_at(&cell[plane < planes - 1 ? area : 0]);
    const float4 above = four_at(&cell[up]);
    const float4 below = four_at(&cell[down]);
    *reinterpret_cast<float4*>(&out[index]) =
        make_float4(heat_of(centre.x, cell[left], centre.y, above.x, below.x, front.x, back.x),
                    heat_of(centre.y, centre.x, centre.z, above.y, below.y, front.y, back.y),
                    heat_of(centre.z, centre.y, centre.w, above.z, below.z, front.z, back.z),
                    heat_of(centre.w, centre.z, cell[right], above.w, below.w, front.w, back.w));
    front = centre;
    centre = back;
    index += area;
  }
}

// `in` and `out` each point to planes x rows x cols floats, and cols is a multiple of 4.
void solve(const float* in, float* out, int planes, int rows, int cols) {
  const dim3 block(32, block_rows);
  const dim3 grid((cols / 4 + block.x - 1) / block.x, (rows + block.y - 1) / block.y,
                  (planes + planes_per_thread - 1) / planes_per_thread);
  flow<<<grid, block>>>(in, out, planes, rows, cols);
}
