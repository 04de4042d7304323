# Each output is an entry of the table, so it must be exact.
arguments:
  - {name: table, type: float, shape: [8192]}
  - {name: codes, type: int, shape: [n], range: [0, 8191]}
  - {name: out, type: float, shape: [n], role: output}
  - {name: n, type: int}
cases:
  - {n: 1}
  - {n: 258}
  - {n: 9003}  # `prepare` has it use every entry.
round: {n: 16384}
timed: {n: 2^26}
baseline: memcpy
bytes: 2 * 4 * n + 4 * 8192
