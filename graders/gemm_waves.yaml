# The product of gemm_tiles.yaml. `wave_limit` makes waves so short that small cases have several.
arguments:
  - {name: A, type: float, shape: [M, K]}
  - {name: B, type: float, shape: [K, N]}
  - name: C
    type: float
    shape: [M, N]
    role: output
    tolerance:  # gemm.yaml derives it.
      absolute: 3e-5 * sqrt(K) + 3e-7 * K
      rms: 7e-6 * sqrt(K) + 1.3e-7 * K
  - {name: M, type: int, multiple_of: 128}
  - {name: N, type: int, multiple_of: 128}
  - {name: K, type: int, multiple_of: 32}
  - {name: wave_limit, type: int}
cases:
  - {M: 128, N: 128, K: 32, wave_limit: 4}                  # Fewer tiles than a wave has blocks.
  - {M: 640, N: 128, K: 32, wave_limit: 2, integers: true}  # A whole wave, and a wave and a half.
round: {M: 128, N: 384, K: 32, wave_limit: 2}
timed: {M: 4096, N: 4096, K: 4096, wave_limit: 1024}
baseline: cublas
flops: 2 * M * N * K
bytes: 4 * (M * K + K * N + M * N)
