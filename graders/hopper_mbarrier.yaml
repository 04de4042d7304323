# Nothing is computed, so the output must be exact. A row always has 32 numbers.
reference: reverse_rows.cu
arguments:
  - {name: in, type: float, shape: [rows, cols]}
  - {name: out, type: float, shape: [rows, cols], role: output}
  - {name: rows, type: int}
  - {name: cols, type: int, multiple_of: 32}
cases:
  - {rows: 1, cols: 32}
  - {rows: 5, cols: 32}
round: {rows: 16, cols: 32}
architecture: 90a
bytes: 2 * 4 * rows * cols
