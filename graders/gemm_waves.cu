// The reference for a product in waves, whose length does not change the answer. Each thread works
// out four neighbours in a row of C, in double.

__global__ void reference(const float* A, const float4* B, float4* C, int groups, int K) {
  const int row = blockIdx.x;
  const int group = blockIdx.y * blockDim.x + threadIdx.x;
  double sums[4] = {};
#pragma unroll 8
  for (int k = 0; k < K; ++k) {
    const double a = A[row * K + k];
    const float4 b = B[k * groups + group];
    sums[0] += a * b.x;
    sums[1] += a * b.y;
    sums[2] += a * b.z;
    sums[3] += a * b.w;
  }
  C[row * groups + group] = make_float4(sums[0], sums[1], sums[2], sums[3]);
}

void solve(const float* A, const float* B, float* C, int M, int N, int K, int wave_limit) {
  reference<<<dim3(M, N / 128), 32>>>(A, reinterpret_cast<const float4*>(B),
                                      reinterpret_cast<float4*>(C), N / 4, K);
}
