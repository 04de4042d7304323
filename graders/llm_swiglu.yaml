arguments:
  - {name: in, type: __nv_bfloat16, shape: [rows, 2 * hidden], range: [-8, 8]}  # See `prepare`.
  # Rounding silu to BF16 on the way costs up to 2^-8, and the last rounding may then fall on the
  # other side, which is 2^-7 more. `absolute` passes a zero for a gate of -100.
  - name: out
    type: __nv_bfloat16
    shape: [rows, hidden]
    role: output
    tolerance: {absolute: 1e-6, relative: 3 / 2^8}
  - {name: rows, type: int}
  - {name: hidden, type: int, multiple_of: 8}
cases:
  - {rows: 1, hidden: 8}
  - {rows: 37, hidden: 24}
  - {rows: 3, hidden: 2056}
round: {rows: 4, hidden: 2048}
timed: {rows: 8192, hidden: 14336}
baseline: memcpy
flops: 5 * rows * hidden
bytes: 3 * 2 * rows * hidden
