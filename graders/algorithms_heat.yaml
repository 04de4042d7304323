arguments:
  - {name: in, type: float, shape: [planes, rows, cols]}
  # The weights add up to 1, so in any order seven roundings of at most 6e-8 each reach the result.
  - name: out
    type: float
    shape: [planes, rows, cols]
    role: output
    tolerance: {absolute: 6e-7}
  - {name: planes, type: int}
  - {name: rows, type: int}
  - {name: cols, type: int, multiple_of: 4}
cases:
  - {planes: 1, rows: 1, cols: 4}
  - {planes: 2, rows: 19, cols: 132}
  - {planes: 35, rows: 3, cols: 12}
round: {planes: 16, rows: 16, cols: 128}
timed: {planes: 256, rows: 512, cols: 512}
baseline: memcpy
flops: 8 * planes * rows * cols
bytes: 2 * 4 * planes * rows * cols
