arguments:
  # `prepare` masks and shifts some rows.
  - {name: scores, type: float, shape: [rows, cols], range: [-1, 1]}
  # The relative error of the sum, which lab3_softmax.yaml bounds, is the absolute error of its log.
  # A dropped score changes that by 0.3 / cols or more.
  - name: out
    type: float
    shape: [rows]
    role: output
    tolerance: {absolute: 5e-5 + 2.4e-7 * sqrt(cols)}
  - {name: rows, type: int}
  - {name: cols, type: int}
cases:
  - {rows: 1, cols: 64}
  - {rows: 4, cols: 64}
  - {rows: 1, cols: 1}
  - {rows: 9, cols: 7}
  - {rows: 5, cols: 261}
round: {rows: 4, cols: 128}
bytes: 4 * rows * (cols + 1)
