# The transpose of transpose.yaml, in whole squares of 4 x 4. The output must be exact.
reference: transpose.cu
arguments:
  - {name: in, type: float, shape: [rows, cols]}
  - {name: out, type: float, shape: [cols, rows], role: output}
  - {name: rows, type: int, multiple_of: 4}
  - {name: cols, type: int, multiple_of: 4}
cases:
  - {rows: 4, cols: 4}
  - {rows: 12, cols: 260}
  - {rows: 132, cols: 68}
round: {rows: 128, cols: 128}
timed: {rows: 8192, cols: 8192}
baseline: memcpy
bytes: 2 * 4 * rows * cols
