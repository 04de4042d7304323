# Nothing is computed, so the output must be exact. `prepare` sorts the inputs, by n % 4.
arguments:
  - {name: a, type: int, shape: [n], range: [0, 1023]}
  - {name: b, type: int, shape: [m], range: [0, 1023]}
  - {name: out, type: int, shape: [n + m], role: output}
  - {name: n, type: int}
  - {name: m, type: int}
cases:
  - {n: 1, m: 1}
  - {n: 35, m: 100}     # Both end in the largest int.
  - {n: 4102, m: 4001}  # All of `a` comes first.
  - {n: 5, m: 4099}     # All of `b` comes first.
  - {n: 9004, m: 3001}
round: {n: 8192, m: 8192}
timed: {n: 2^25, m: 2^25}
baseline: memcpy
bytes: 2 * 4 * (n + m)
