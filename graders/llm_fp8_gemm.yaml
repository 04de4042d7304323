arguments:
  - {name: A, type: unsigned char, shape: [M, K], range: [0, 255]}  # `prepare` makes E4M3 codes.
  - {name: Bt, type: unsigned char, shape: [N, K], range: [0, 255]}
  - {name: a_scales, type: float, shape: [M], range: [0.002, 0.004]}
  - {name: b_scales, type: float, shape: [N], range: [0.002, 0.004]}
  # Scaled elements are below 1, and a sum stays under sqrt(K), six typical results. FP8 tensor
  # cores keep about 14 bits where they add. So each 32 products can cut 2^-13 from the running sum,
  # and each product as much from itself, either way. The result may then round to a neighbouring
  # BF16.
  - name: C
    type: __nv_bfloat16
    shape: [M, N]
    role: output
    tolerance:
      absolute: (K / 32 + 3 * sqrt(K)) * sqrt(K) / 2^13
      relative: 1 / 2^7
  - {name: M, type: int, multiple_of: 256}
  - {name: N, type: int, multiple_of: 256}
  - {name: K, type: int, multiple_of: 128}
cases:
  - {M: 256, N: 512, K: 128}
  - {M: 256, N: 256, K: 640}  # More steps than a ring has stages.
  - {M: 2816, N: 3328, K: 1152}  # Many tiles, and a ragged last band. Only a GPU runs it.
round: {M: 256, N: 256, K: 128}
timed: {M: 8192, N: 8192, K: 8192}
baseline: cublas
products: []
arithmetic: tensor
architecture: 90a
flops: 2 * M * N * K
bytes: M * K + K * N + 2 * M * N + 4 * (M + N)
