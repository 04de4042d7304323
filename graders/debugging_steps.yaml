# Sums of integers are exact in any order, and these stay far from overflow.
arguments:
  - {name: in, type: int, shape: [rows, cols], range: [-100000, 100000]}
  - {name: totals, type: int, shape: [rows], role: output}
  - {name: rows, type: int}
  - {name: cols, type: int}
cases:
  - {rows: 2, cols: 256}
  - {rows: 3, cols: 200}  # The last turn splits a warp.
  - {rows: 2, cols: 160}  # It leaves out whole warps.
  - {rows: 1, cols: 1}
  - {rows: 2, cols: 1031}
round: {rows: 4, cols: 1024}
bytes: 4 * rows * (cols + 1)
