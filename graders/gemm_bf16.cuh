// The reference for C = A * B in BF16, with B stored transposed: summed in double, and rounded at
// the end. It works in tiles only so that the timed case takes a moment rather than seconds.
#pragma once

#include <cuda_bf16.h>

constexpr int side = 64;
constexpr int depth = 16;
constexpr int per_thread = 4;

__global__ void reference(const __nv_bfloat16* A, const __nv_bfloat16* Bt, __nv_bfloat16* C,
                          size_t N, size_t K) {
  __shared__ double a_tile[side][depth + 1];
  __shared__ double b_tile[side][depth + 1];
  A += blockIdx.y * side * K;
  Bt += blockIdx.x * side * K;
  C += blockIdx.y * side * N + blockIdx.x * side;
  const int x = threadIdx.x;
  const int y = threadIdx.y;

  double sums[per_thread][per_thread] = {};
  for (size_t first_k = 0; first_k < K; first_k += depth) {
    for (int row = y; row < side; row += depth) {
      a_tile[row][x] = __bfloat162float(A[row * K + first_k + x]);
      b_tile[row][x] = __bfloat162float(Bt[row * K + first_k + x]);
    }
    __syncthreads();
    for (int k = 0; k < depth; ++k) {
      for (int i = 0; i < per_thread; ++i) {
        for (int j = 0; j < per_thread; ++j) {
          sums[i][j] += a_tile[y + i * depth][k] * b_tile[x + j * depth][k];
        }
      }
    }
    __syncthreads();
  }
  for (int i = 0; i < per_thread; ++i) {
    for (int j = 0; j < per_thread; ++j) {
      C[(y + i * depth) * N + x + j * depth] = __float2bfloat16(static_cast<float>(sums[i][j]));
    }
  }
}

inline void multiply(const __nv_bfloat16* A, const __nv_bfloat16* Bt, __nv_bfloat16* C, int M,
                     int N, int K) {
  reference<<<dim3(N / side, M / side), dim3(depth, depth)>>>(A, Bt, C, N, K);
}
