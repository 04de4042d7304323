# Sums of integers are exact in any order. No value is zero, and even 2^26 of them fit in an int.
arguments:
  - {name: values, type: int, shape: [n], range: [1, 31]}
  # `prepare` turns these into starts.
  - {name: starts, type: int, shape: [segments + 1], range: [0, 1023]}
  - {name: sums, type: int, shape: [segments], role: output}
  - {name: n, type: int}
  - {name: segments, type: int}
cases:
  - {n: 1, segments: 1}
  - {n: 7, segments: 300}     # Nearly all are empty.
  - {n: 12001, segments: 2}   # Both cross tiles.
  - {n: 9001, segments: 3001} # A tile has more segments than threads.
round: {n: 16384, segments: 2048}
timed: {n: 2^26, segments: 2^23}
baseline: memcpy
bytes: 4 * n + 8 * segments
