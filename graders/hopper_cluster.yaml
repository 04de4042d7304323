# Nothing is computed, so the output must be exact. A row always has 512 numbers.
reference: reverse_rows.cu
arguments:
  - {name: in, type: float, shape: [rows, cols]}
  - {name: out, type: float, shape: [rows, cols], role: output}
  - {name: rows, type: int}
  - {name: cols, type: int, multiple_of: 512}
cases:
  - {rows: 1, cols: 512}
  - {rows: 5, cols: 512}
round: {rows: 16, cols: 512}
architecture: 90a
bytes: 2 * 4 * rows * cols
