// The first program of most tutorials, on 16 million floats.
#include <algorithm>
#include <vector>

__global__ void saxpy(int n, float a, const float* x, float* y) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    y[i] = a * x[i] + y[i];
  }
}

int main() {
  constexpr int n = 1 << 24;
  constexpr size_t bytes = n * sizeof(float);
  std::vector<float> x(n, 1);
  std::vector<float> y(n, 2);
  float* device_x;
  float* device_y;
  cudaMalloc(&device_x, bytes);
  cudaMalloc(&device_y, bytes);
  cudaMemcpy(device_x, x.data(), bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(device_y, y.data(), bytes, cudaMemcpyHostToDevice);
  saxpy<<<n / 256, 256>>>(n, 3, device_x, device_y);
  cudaMemcpy(y.data(), device_y, bytes, cudaMemcpyDeviceToHost);
  return std::count(y.begin(), y.end(), 5.0f) == n ? 0 : 1;
}
