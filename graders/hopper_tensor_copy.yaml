# Widening rounds nothing, so the output must be exact.
arguments:
  - {name: in, type: __nv_bfloat16, shape: [rows, cols]}
  - {name: out, type: float, shape: [rows, cols], role: output}
  - {name: rows, type: int}
  - {name: cols, type: int, multiple_of: 8}
cases:
  - {rows: 2, cols: 8}
  - {rows: 16, cols: 64}
  - {rows: 37, cols: 136}  # Boxes past both edges.
round: {rows: 64, cols: 128}
architecture: 90a
bytes: 6 * rows * cols
