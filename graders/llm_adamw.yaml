arguments:
  - {name: gradients, type: __nv_bfloat16, shape: [n]}  # `prepare` makes some very faint.
  # The means are a few roundings of numbers below 1. In a float, 1 - 0.95 is out by 2e-7 of itself.
  - {name: means, type: float, shape: [n], role: in_out, tolerance: {absolute: 3e-7}}
  - name: squares
    type: float
    shape: [n]
    role: in_out
    range: [0.01, 1]
    tolerance: {relative: 2e-6}
  # A change is at most 0.25, and fast powers, roots and divisions put it out by 1e-5 of itself.
  # Leaving out the decay puts a typical weight out by 5e-4.
  - {name: weights, type: float, shape: [n], role: in_out, tolerance: {absolute: 4e-6}}
  # A weight near a tie may round the other way. `rms` allows a few, but not cutting off every one.
  - name: rounded
    type: __nv_bfloat16
    shape: [n]
    role: output
    tolerance: {absolute: 4e-6, relative: 1 / 2^7, rms: 3e-4 + 0.016 / sqrt(n)}
  - {name: n, type: int}
  - {name: step, type: int}
cases:
  - {n: 1, step: 1}
  - {n: 7, step: 2}
  - {n: 1030, step: 30}
  - {n: 4101, step: 5}
round: {n: 2048, step: 3}
timed: {n: 2^25, step: 3}
baseline: memcpy
flops: 14 * n
bytes: 28 * n
