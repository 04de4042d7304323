# A scale is a power of two, so dividing by it is exact, and both outputs must be exact too.
arguments:
  - {name: x, type: __nv_bfloat16, shape: [rows, cols]}  # `prepare` gives the rows their sizes.
  - {name: codes, type: unsigned char, shape: [rows, cols], role: output}
  - {name: scales, type: float, shape: [rows], role: output}
  - {name: rows, type: int}
  - {name: cols, type: int, multiple_of: 8}
cases:
  - {rows: 1, cols: 8}
  - {rows: 11, cols: 40}
  - {rows: 3, cols: 2056}
  - {rows: 2, cols: 4088}
round: {rows: 2, cols: 4096}
timed: {rows: 2^16, cols: 4096}
baseline: memcpy
flops: 2 * rows * cols
bytes: 3 * rows * cols + 4 * rows
