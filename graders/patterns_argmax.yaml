# The answer is an index, so it must be exact. `prepare` plants the maximum, by n % 16.
arguments:
  - {name: in, type: float, shape: [n]}
  - {name: out, type: int, shape: [1], role: output}
  - {name: n, type: int}
cases:
  - {n: 1}
  - {n: 6}
  - {n: 15}
  - {n: 39}
  - {n: 268}
  - {n: 1025}
  - {n: 2050}
  - {n: 4099}
  - {n: 4101}
  - {n: 4104}
  - {n: 4105}
  - {n: 20004}
  - {n: 20010}
  - {n: 20011}
  - {n: 40001}
  - {n: 196608}  # Whole blocks of any usual size, and whole warps of their results.
round: {n: 32768}
timed: {n: 2^27}
baseline: memcpy
bytes: 4 * n
