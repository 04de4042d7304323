# Nothing is computed, so the outputs must be exact.
arguments:
  - {name: in, type: float, shape: [n]}  # `prepare` adds zeros, and stretches of one sign.
  - {name: out, type: float, shape: [n], role: output}
  - {name: kept, type: int, shape: [1], role: output}
  - {name: n, type: int}
cases:
  - {n: 1}
  - {n: 2}     # Nothing is kept.
  - {n: 35}
  - {n: 134}
  - {n: 1025}
  - {n: 1027}  # Both ends are dropped. In the other cases they are kept.
  - {n: 20011}
  - {n: 132099}  # More chunks of 1024 than one warp scans, at four to a lane.
round: {n: 16384}
timed: {n: 2^26}
baseline: memcpy
bytes: 2 * 4 * n
