# The problem of llm_flash.yaml, where its tolerance is derived, for Hopper's own instructions.
reference: llm_flash.cu
arguments:
  - {name: Q, type: __nv_bfloat16, shape: [heads, n, 128], range: [-3, 3]}
  - {name: K, type: __nv_bfloat16, shape: [heads, n, 128], range: [-3, 3]}
  - {name: V, type: __nv_bfloat16, shape: [heads, n, 128]}
  - name: out
    type: __nv_bfloat16
    shape: [heads, n, 128]
    role: output
    tolerance: {absolute: 0.02, relative: 1 / 2^7, rms: 3e-3}
  - {name: heads, type: int}
  - {name: n, type: int, multiple_of: 128}
cases:
  - {heads: 1, n: 128}
  - {heads: 1, n: 384}  # More tiles of keys than a ring has stages, and an odd number.
  - {heads: 45, n: 896}  # Several jobs for a persistent block. Only a GPU runs it.
round: {heads: 2, n: 128}
timed: {heads: 64, n: 4096}
baseline: cublas
products: []
arithmetic: tensor
architecture: 90a
flops: 2 * 128 * heads * n * (n + 1)
bytes: 4 * 2 * 128 * heads * n
