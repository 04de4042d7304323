arguments:
  - {name: table, type: __nv_bfloat16, shape: [vocab, dim]}
  # `prepare` takes it modulo vocab.
  - {name: tokens, type: int, shape: [n], range: [0, 1000000000]}
  # Products that differ in their last FP32 bits can round to neighbouring BF16 values, which are at
  # most 2^-7 of their size apart.
  - {name: out, type: __nv_bfloat16, shape: [n, dim], role: output, tolerance: {relative: 1 / 2^7}}
  - {name: vocab, type: int}
  - {name: dim, type: int, multiple_of: 8}
  - {name: n, type: int}
cases:
  - {vocab: 1, dim: 8, n: 1}
  - {vocab: 11, dim: 24, n: 91}
  - {vocab: 5, dim: 2056, n: 3}
round: {vocab: 6, dim: 4096, n: 4}
timed: {vocab: 2^17, dim: 4096, n: 2^15}
baseline: memcpy
flops: n * dim
bytes: 2 * 2 * n * dim + 4 * n
