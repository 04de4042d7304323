# The product of gemm_bf16.yaml, where its tolerance is derived. K is always 64.
reference: gemm_bf16.cu
arguments:
  - {name: A, type: __nv_bfloat16, shape: [M, K]}
  - {name: Bt, type: __nv_bfloat16, shape: [N, K]}
  - name: C
    type: __nv_bfloat16
    shape: [M, N]
    role: output
    tolerance:
      absolute: 3e-5 * sqrt(K) + K / 16 * 2 * sqrt(K) / 2^23
      relative: 1 / 2^7
  - {name: M, type: int, multiple_of: 64}
  - {name: N, type: int, multiple_of: 256}
  - {name: K, type: int, multiple_of: 64}
cases:
  - {M: 64, N: 256, K: 64, integers: true}
round: {M: 128, N: 512, K: 64}
arithmetic: tensor
architecture: 90a
flops: 2 * M * N * K
bytes: 2 * (M * K + K * N + M * N)
