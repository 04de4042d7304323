# Comparisons round nothing, so the count must be exact. A dropped element shows only if it is
# positive, so the reference's `prepare` makes the first and the last so, and the second a zero.
arguments:
  - {name: in, type: float, shape: [n]}
  - {name: count, type: int, shape: [1], role: output}
  - {name: n, type: int}
cases:
  - {n: 40}
  - {n: 1}
  - {n: 70}    # None is positive.
  - {n: 257}
  - {n: 2050}  # All are, so any that is dropped shows.
  - {n: 5003}
round: {n: 4096}
bytes: 4 * n
