# Nothing is computed, so the output must be exact. `prepare` makes the keys, for n up to 2^24.
arguments:
  - {name: keys, type: unsigned int, shape: [n], range: [0, 1]}
  - {name: values, type: int, shape: [n], range: [0, 2000000000]}
  - {name: queries, type: unsigned int, shape: [m], range: [0, 4294967295]}
  - {name: found, type: int, shape: [m], role: output}
  - {name: n, type: int}
  - {name: m, type: int}
cases:
  - {n: 1, m: 3}
  - {n: 8, m: 70}
  - {n: 257, m: 1031}
  - {n: 1023, m: 2051}
round: {n: 2048, m: 4096}
timed: {n: 2^22, m: 2^24}
baseline: memcpy
bytes: 8 * n + 8 * m
