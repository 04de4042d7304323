arguments:
  - {name: Q, type: float, shape: [heads, n, 32]}  # `prepare` makes some scores very large.
  - {name: K, type: float, shape: [heads, n, 32]}
  - {name: V, type: float, shape: [heads, n, 32]}
  # An output is a weighted mean of values within 1 of zero, so its error is about that of a score.
  # The largest scores are sums near 600 of 32 terms, scaled by 0.18, with a standard error of 2e-5.
  # This allows ten. FP16 inputs put those scores out by 2e-2.
  - {name: out, type: float, shape: [heads, n, 32], role: output, tolerance: {absolute: 2e-4}}
  - {name: heads, type: int}
  - {name: n, type: int}
cases:
  - {heads: 1, n: 1}
  - {heads: 3, n: 5}
  - {heads: 2, n: 35}
  - {heads: 2, n: 131}
round: {heads: 1, n: 128}
timed: {heads: 64, n: 1024}
baseline: reference
flops: 4 * 32 * heads * n^2
bytes: 4 * 4 * 32 * heads * n
