arguments:
  - {name: weights, type: unsigned int, shape: [rows, cols / 8], range: [0, 4294967295]}
  - {name: scales, type: __nv_bfloat16, shape: [rows, cols / 32], range: [-0.25, 0.25]}
  - {name: x, type: __nv_bfloat16, shape: [cols]}
  # A term is about 0.4. Rounding each weight to BF16 before it is used, as tensor cores need, puts
  # it out by 2e-3 of that, and `absolute` allows six standard errors of their sum. The result may
  # then round to a neighbouring BF16.
  - name: y
    type: __nv_bfloat16
    shape: [rows]
    role: output
    tolerance: {absolute: 5e-3 * sqrt(cols), relative: 1 / 2^7}
  - {name: rows, type: int}
  - {name: cols, type: int, multiple_of: 32}
cases:
  - {rows: 1, cols: 288}
  - {rows: 35, cols: 224}
  - {rows: 5, cols: 1056}
  # Weights, products and sums in floats are all exact here. Sums in BF16 are not: they are within
  # the tolerance in most rows, but not in all that the timed case has. See also `prepare`.
  - {rows: 48, cols: 1024, integers: true}
round: {rows: 32, cols: 2048}
timed: {rows: 57344, cols: 8192}
baseline: memcpy
flops: 2 * rows * cols
bytes: rows * cols / 2 + 2 * rows * cols / 32 + 2 * cols + 2 * rows
