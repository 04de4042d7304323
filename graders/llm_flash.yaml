arguments:
  # Scores spread by 3, so that even a late row has a few keys that matter. See also `prepare`.
  - {name: Q, type: __nv_bfloat16, shape: [heads, n, 128], range: [-3, 3]}
  - {name: K, type: __nv_bfloat16, shape: [heads, n, 128], range: [-3, 3]}
  - {name: V, type: __nv_bfloat16, shape: [heads, n, 128]}
  # A weighted mean of values within 1 of zero. Weights in BF16 put it out by at most 2^-8. Scaling
  # Q first, in BF16, gives the scores a standard error of 5e-3 and an output one of up to 3e-3.
  - name: out
    type: __nv_bfloat16
    shape: [heads, n, 128]
    role: output
    tolerance: {absolute: 0.02, relative: 1 / 2^7, rms: 3e-3}
  - {name: heads, type: int}
  - {name: n, type: int, multiple_of: 128}
cases:
  - {heads: 2, n: 128}
round: {heads: 1, n: 256}
timed: {heads: 64, n: 4096}
baseline: cublas
products: []
arithmetic: tensor
architecture: 80
flops: 2 * 128 * heads * n * (n + 1)
bytes: 4 * 2 * 128 * heads * n
