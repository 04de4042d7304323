# The product of gemm_hopper.yaml. `cluster_limit` allows so few clusters that each has several jobs
# in a small case. The last case is past the simulator's limits, so only a GPU runs it.
arguments:
  - {name: A, type: __nv_bfloat16, shape: [M, K]}
  - {name: Bt, type: __nv_bfloat16, shape: [N, K]}
  - name: C
    type: __nv_bfloat16
    shape: [M, N]
    role: output
    tolerance:  # gemm_bf16.yaml derives it.
      absolute: 3e-5 * sqrt(K) + K / 16 * 2 * sqrt(K) / 2^23
      relative: 1 / 2^7
  - {name: M, type: int, multiple_of: 256}
  - {name: N, type: int, multiple_of: 256}
  - {name: K, type: int, multiple_of: 64}
  - {name: cluster_limit, type: int}
cases:
  - {M: 256, N: 256, K: 320, cluster_limit: 2}
  - {M: 768, N: 256, K: 64, cluster_limit: 2, integers: true}  # Fewer steps than parts; uneven shares.
  - {M: 512, N: 256, K: 448, cluster_limit: 1}                 # Steps run out between two parts.
  - {M: 3328, N: 2816, K: 448, cluster_limit: 1024, integers: true}  # A ragged last band.
round: {M: 256, N: 768, K: 1152, cluster_limit: 1}             # Steps are left after the last part.
timed: {M: 8192, N: 8192, K: 8192, cluster_limit: 1024}
baseline: cublas
arithmetic: tensor
architecture: 90a
flops: 2 * M * N * K
bytes: 2 * (M * K + K * N + M * N)
