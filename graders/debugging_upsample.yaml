arguments:
  - {name: in, type: float, shape: [n]}
  # Written as a + (b - a) / 2, a midpoint is rounded twice, by at most 6e-8 each time.
  - {name: out, type: float, shape: [2 * n - 1], role: output, tolerance: {absolute: 2e-7}}
  - {name: n, type: int}
cases:
  - {n: 100}  # First, because the lesson uses it.
  - {n: 1}
  - {n: 129}  # One output more than a block of 256 has threads.
  - {n: 1031}
round: {n: 512}
bytes: 4 * (3 * n - 1)
