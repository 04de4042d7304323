arguments:
  - {name: update, type: __nv_bfloat16, shape: [rows, dim]}  # `prepare` plants outliers.
  - {name: gain, type: __nv_bfloat16, shape: [dim]}
  # A sum of two BF16 numbers, rounded once, is the same whichever way it is made.
  - {name: residual, type: __nv_bfloat16, shape: [rows, dim], role: in_out}
  # The sum may be used as it was rounded, and the normalised value may be rounded before the gain:
  # 2^-8 each, and as much again through the root. The last rounding may differ by 2^-7.
  - name: out
    type: __nv_bfloat16
    shape: [rows, dim]
    role: output
    tolerance: {relative: 5 / 2^8}
  - {name: rows, type: int}
  - {name: dim, type: int, multiple_of: 8}
cases:
  - {rows: 1, dim: 8}
  - {rows: 7, dim: 40}
  - {rows: 3, dim: 2056}
  - {rows: 2, dim: 4088}
round: {rows: 2, dim: 4096}
timed: {rows: 2^15, dim: 4096}
baseline: memcpy
flops: 5 * rows * dim
bytes: 4 * 2 * rows * dim + 2 * dim
