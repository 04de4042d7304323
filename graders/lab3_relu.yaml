# Each output is its input or zero, so it must be exact.
arguments:
  - {name: in, type: float, shape: [n]}  # `prepare` chooses the signs of the tail.
  - {name: out, type: float, shape: [n], role: output}
  - {name: n, type: int}
cases:  # Every remainder after groups of four, with and without a whole group before it.
  - {n: 1}
  - {n: 3}
  - {n: 4}
  - {n: 5}
  - {n: 7}
  - {n: 38}
  - {n: 1025}  # The groups fill a block of 256 exactly, and one float is left.
  - {n: 1026}
  - {n: 4099}
  - {n: 20011}
round: {n: 16384}
timed: {n: 2^26}
baseline: memcpy
flops: n
bytes: 2 * 4 * n
