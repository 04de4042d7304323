# One product is rounded in only one way, so the output must be exact.
arguments:
  - {name: in, type: float, shape: [rows, cols]}
  - {name: factors, type: float, shape: [rows], range: [2, 3]}
  - {name: out, type: float, shape: [rows, cols], role: output}
  - {name: rows, type: int}
  - {name: cols, type: int}
cases:
  - {rows: 1, cols: 1}
  - {rows: 1, cols: 7}
  - {rows: 5, cols: 1}     # Rows that end before the next multiple of 16 bytes.
  - {rows: 3, cols: 10}
  - {rows: 5, cols: 1031}  # Rows that start at each of the four places in a group.
  - {rows: 130, cols: 517}  # More rows than a block has threads.
round: {rows: 4, cols: 2048}
flops: rows * cols
bytes: 4 * (2 * cols + 1) * rows
