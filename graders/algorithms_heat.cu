// The reference for a step of heat flow in a box: one thread for each cell, in double.

__global__ void reference(const float* in, float* out, int planes, int rows, int cols) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  const int area = rows * cols;
  if (index >= planes * area) {
    return;
  }
  const int col = index % cols;
  const int row = index / cols % rows;
  const int plane = index / area;
  const double around = double{in[index - (col > 0)]} + in[index + (col < cols - 1)] +
                        in[index - (row > 0) * cols] + in[index + (row < rows - 1) * cols] +
                        in[index - (plane > 0) * area] + in[index + (plane < planes - 1) * area];
  out[index] = static_cast<float>(0.4 * in[index] + 0.1 * around);
}

void solve(const float* in, float* out, int planes, int rows, int cols) {
  reference<<<(planes * rows * cols + 255) / 256, 256>>>(in, out, planes, rows, cols);
}
