# Nothing is computed, so the output must be exact.
arguments:
  - {name: in, type: unsigned int, shape: [n], range: [0, 4294967295]}  # `prepare` adds near ties.
  - {name: out, type: unsigned int, shape: [n], role: output}
  - {name: n, type: int}
cases:
  - {n: 1}
  - {n: 37}
  - {n: 70}    # Holds the smallest and the largest key.
  - {n: 8197}  # More chunks of 1024 than a block of 256 has warps.
round: {n: 2048}
timed: {n: 2^24}
baseline: memcpy
bytes: 2 * 4 * n
