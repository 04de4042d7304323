// The reference for widening a BF16 matrix to FP32.
#include <cuda_bf16.h>

__global__ void reference(const __nv_bfloat16* in, float* out, int count) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count) {
    out[index] = __bfloat162float(in[index]);
  }
}

void solve(const __nv_bfloat16* in, float* out, int rows, int cols) {
  reference<<<(rows * cols + 255) / 256, 256>>>(in, out, rows * cols);
}
