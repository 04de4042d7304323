# The problem of lab3_softmax.yaml, which derives the tolerance, with rows of any length.
reference: lab3_softmax.cu
arguments:
  - {name: in, type: float, shape: [rows, cols], range: [-4, 4]}
  - name: out
    type: float
    shape: [rows, cols]
    role: output
    tolerance: {absolute: 1e-30, relative: 5e-5 + 2.4e-7 * sqrt(cols)}
  - {name: rows, type: int}
  - {name: cols, type: int}
cases:
  - {rows: 1, cols: 1}
  - {rows: 5, cols: 7}
  - {rows: 9, cols: 261}
  - {rows: 16, cols: 512}  # A peak in each place of a group of four.
  - {rows: 4, cols: 2051}
round: {rows: 4, cols: 4096}
timed: {rows: 1024, cols: 65536}
baseline: memcpy
flops: 5 * rows * cols
bytes: 2 * 4 * rows * cols
