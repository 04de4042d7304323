# Nothing is computed, so the output must be exact.
arguments:
  - {name: in, type: float, shape: [n]}
  - {name: out, type: float, shape: [m], role: output}
  - {name: n, type: int}
  - {name: m, type: int}
cases:
  - {n: 1, m: 1}
  - {n: 7, m: 300}
  - {n: 1000, m: 257}
  - {n: 96000, m: 24001}   # The product passes 2^31.
  - {n: 200003, m: 30011}  # It passes 2^32, so unsigned fails too, and float picks wrong samples.
round: {n: 2048, m: 1024}
bytes: 4 * (min(n, m) + m)
