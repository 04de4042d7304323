# The product of gemm_bf16.yaml, where its tolerance is derived. The last two cases give a
# persistent block several tiles. They are past the simulator's limits, so only a GPU runs them.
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
  - {name: M, type: int, multiple_of: 256}
  - {name: N, type: int, multiple_of: 256}
  - {name: K, type: int, multiple_of: 64}
cases:
  - {M: 256, N: 256, K: 64}
  - {M: 256, N: 768, K: 64, integers: true}     # Several tiles for a block, on a GPU of few SMs.
  - {M: 768, N: 512, K: 320}
  - {M: 2816, N: 3328, K: 64}                   # Many tiles of one step, and a ragged last band.
  - {M: 3328, N: 2816, K: 448, integers: true}  # A ring that ends each tile at another stage.
round: {M: 256, N: 256, K: 576}                 # More than two laps of a ring of four stages.
timed: {M: 8192, N: 8192, K: 8192}
baseline: cublas
arithmetic: tensor
architecture: 90a
flops: 2 * M * N * K
bytes: 2 * (M * K + K * N + M * N)
