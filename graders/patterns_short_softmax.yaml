# The softmax of lab3_softmax.yaml, in whole groups of four. Its tolerance is derived there.
reference: lab3_softmax.cu
arguments:
  - {name: in, type: float, shape: [rows, cols], range: [-4, 4]}  # `prepare` shifts some rows.
  - name: out
    type: float
    shape: [rows, cols]
    role: output
    tolerance: {absolute: 1e-30, relative: 5e-5 + 2.4e-7 * sqrt(cols)}
  - {name: rows, type: int}
  - {name: cols, type: int, multiple_of: 4}
cases:
  - {rows: 1, cols: 4}
  - {rows: 35, cols: 132}
  - {rows: 5, cols: 1020}
round: {rows: 8, cols: 1024}
timed: {rows: 65536, cols: 1024}
baseline: memcpy
flops: 5 * rows * cols
bytes: 2 * 4 * rows * cols
