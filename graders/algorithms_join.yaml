# Nothing is computed, so the output must be exact. `prepare` makes the keys, for n + m up to 2^25.
arguments:
  - {name: keys, type: unsigned int, shape: [n], range: [0, 1]}
  - {name: values, type: int, shape: [n], range: [-1000000000, 1000000000]}
  - {name: queries, type: unsigned int, shape: [m], range: [0, 4294967295]}
  - {name: found, type: int, shape: [m], role: output}
  - {name: n, type: int}
  - {name: m, type: int}
# A search that does not wrap around fails only if a table's last slot is taken. In a half-full table
# that is so half of the time, whatever the hash, so there are many small ones.
cases:
  - {n: 1, m: 35}
  - {n: 2, m: 64}
  - {n: 4, m: 128}
  - {n: 8, m: 256}
  - {n: 16, m: 512}
  - {n: 32, m: 1024}
  - {n: 64, m: 1024}
  - {n: 128, m: 2048}
  - {n: 257, m: 1031}
  - {n: 1023, m: 2051}
round: {n: 2048, m: 4096}
timed: {n: 2^22, m: 2^24}
baseline: memcpy
bytes: 8 * n + 8 * m
