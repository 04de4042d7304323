# Nothing is computed, so the outputs must be exact. What lies in `out` past the kept elements must
# stay as it is, and no input is as large.
arguments:
  - {name: in, type: float, shape: [n]}  # `prepare` adds zeros, and stretches of one sign.
  - {name: out, type: float, shape: [n], role: in_out, range: [8, 9]}
  - {name: kept, type: int, shape: [1], role: output}
  - {name: n, type: int}
cases:
  - {n: 1}
  - {n: 2}      # Nothing is kept.
  - {n: 134}
  - {n: 1027}   # Both ends are dropped. In the cases below they are kept.
  - {n: 57349}  # A tile of 8192 in which nothing is kept, and one in which everything is.
round: {n: 32768}
timed: {n: 2^26}
baseline: memcpy
bytes: 4 * n + 4 * n / 2
