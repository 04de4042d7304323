// The reference for the products in BF16.
#include "gemm_bf16.cuh"

void solve(const __nv_bfloat16* A, const __nv_bfloat16* Bt, __nv_bfloat16* C, int M, int N, int K) {
  multiply(A, Bt, C, M, N, K);
}
