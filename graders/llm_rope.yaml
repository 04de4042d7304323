arguments:
  # The products are below 1, so their FP32 roundings stay under `absolute` where they cancel. The
  # result may then round to a neighbouring BF16, at most 2^-7 of its size away.
  - name: x
    type: __nv_bfloat16
    shape: [n, heads, 64]
    role: in_out
    tolerance: {absolute: 3e-7, relative: 1 / 2^7}
  - {name: positions, type: int, shape: [n], range: [0, 1000000000]}  # `prepare` wraps them.
  - {name: turns, type: float, shape: [context, 32, 2]}
  - {name: n, type: int}
  - {name: heads, type: int}
  - {name: context, type: int}
cases:
  - {n: 1, heads: 1, context: 1}
  - {n: 37, heads: 3, context: 50}
  - {n: 2, heads: 37, context: 7}
round: {n: 8, heads: 64, context: 16}
timed: {n: 2^15, heads: 64, context: 2048}
baseline: memcpy
flops: 3 * 64 * n * heads
bytes: 2 * 2 * 64 * n * heads + 4 * n
