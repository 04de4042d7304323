arguments:
  - {name: x, type: __nv_bfloat16, shape: [rows, dim]}  # `prepare` plants outliers.
  - {name: gain, type: __nv_bfloat16, shape: [dim]}
  - {name: d_out, type: __nv_bfloat16, shape: [rows, dim]}
  # A difference of two FP32 terms, which reach 300 in the faint row and 100 at an outlier.
  # `absolute` covers their roundings, and `relative` a neighbouring BF16.
  - name: d_x
    type: __nv_bfloat16
    shape: [rows, dim]
    role: output
    tolerance: {absolute: 3e-4, relative: 1 / 2^7}
  # A sum of `rows` terms in any order. It stays under 64 + 10 * sqrt(rows), and each addition
  # rounds by 2^-24 of that, either way. This allows about ten standard errors.
  - name: d_gain
    type: float
    shape: [dim]
    role: output
    tolerance: {absolute: 3e-5 * sqrt(rows) + 3e-6 * rows, relative: 2e-5}
  - {name: rows, type: int}
  - {name: dim, type: int, multiple_of: 8}
cases:
  - {rows: 1, dim: 40}
  - {rows: 67, dim: 56}
  - {rows: 2, dim: 4088}
round: {rows: 64, dim: 256}
timed: {rows: 2^15, dim: 4096}
baseline: memcpy
flops: 11 * rows * dim
bytes: 3 * 2 * rows * dim + 6 * dim
