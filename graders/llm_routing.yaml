arguments:
  - {name: scores, type: __nv_bfloat16, shape: [n, 64], range: [-4, 4]}  # See `prepare`.
  - {name: chosen, type: int, shape: [n, 4], role: output}
  # A fast exponential and a division, each out by a few parts in 2^23.
  - {name: shares, type: float, shape: [n, 4], role: output, tolerance: {relative: 1e-5}}
  - {name: counts, type: int, shape: [64], role: output}
  - {name: n, type: int}
cases:
  - {n: 1}
  - {n: 7}
  - {n: 291}
round: {n: 128}
timed: {n: 2^21}
baseline: memcpy
bytes: (2 * 64 + 8 * 4) * n + 4 * 64
