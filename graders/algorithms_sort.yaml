# The sort of patterns_sort.yaml, in cases that suit large tiles. The output must be exact.
reference: patterns_sort.cu
arguments:
  - {name: in, type: unsigned int, shape: [n], range: [0, 4294967295]}  # `prepare` adds near ties.
  - {name: out, type: unsigned int, shape: [n], role: output}
  - {name: n, type: int}
cases:
  - {n: 1}
  - {n: 70}     # Holds the smallest and the largest key.
  - {n: 14401}  # Three tiles, so that one looks back past another.
round: {n: 8192}
timed: {n: 2^24}
baseline: memcpy
bytes: 2 * 4 * n
