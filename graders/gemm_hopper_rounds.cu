// The reference for a product in rounds, whose length does not change the answer.
#include "gemm_bf16.cuh"

void solve(const __nv_bfloat16* A, const __nv_bfloat16* Bt, __nv_bfloat16* C, int M, int N, int K,
           int cluster_limit) {
  multiply(A, Bt, C, M, N, K);
}
