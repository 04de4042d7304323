# Each output is a mean of terms of about 1 or less. Adding those one at a time is out by about
# 1.5e-8 * sqrt(cols), so this allows ten times that. A dropped element is out by about 0.5 / cols.
arguments:
  - {name: in, type: float, shape: [rows, cols], range: [-0.5, 1.5]}
  - name: means
    type: float
    shape: [rows]
    role: output
    tolerance: {absolute: 1e-6 + 2e-7 * sqrt(cols)}
  - name: variances
    type: float
    shape: [rows]
    role: output
    tolerance: {absolute: 1e-6 + 4e-7 * sqrt(cols)}
  - {name: rows, type: int}
  - {name: cols, type: int}
cases:
  - {rows: 3, cols: 200}  # First, because the lesson uses it.
  - {rows: 1, cols: 1}
  - {rows: 9, cols: 33}
  - {rows: 4, cols: 1031}
round: {rows: 4, cols: 1024}
flops: 4 * rows * cols
bytes: 4 * rows * (cols + 2)
