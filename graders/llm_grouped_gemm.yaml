arguments:
  - {name: x, type: __nv_bfloat16, shape: [rows, K]}
  - {name: weights, type: __nv_bfloat16, shape: [experts, N, K]}
  # `prepare` shares out the rows.
  - {name: counts, type: int, shape: [experts], range: [0, 1000000000]}
  # As derived in gemm_bf16.yaml.
  - name: y
    type: __nv_bfloat16
    shape: [rows, N]
    role: output
    tolerance:
      absolute: 3e-5 * sqrt(K) + K / 16 * 2 * sqrt(K) / 2^23
      relative: 1 / 2^7
  - {name: rows, type: int}
  - {name: experts, type: int}
  - {name: N, type: int, multiple_of: 128}
  - {name: K, type: int, multiple_of: 64}
cases:
  - {rows: 1, experts: 1, N: 128, K: 320}
  - {rows: 3, experts: 5, N: 256, K: 64, integers: true}  # More experts than rows.
  - {rows: 67, experts: 3, N: 128, K: 64}                 # The last expert has most of them.
round: {rows: 32, experts: 4, N: 128, K: 128}
timed: {rows: 1024, experts: 64, N: 2048, K: 2048}
baseline: memcpy
arithmetic: tensor
architecture: 80
flops: 2 * rows * N * K
bytes: 2 * (experts * N * K + rows * K + rows * N)
