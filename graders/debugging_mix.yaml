# One addition is rounded in only one way, so the output must be exact.
arguments:
  - {name: voice, type: float, shape: [n]}
  - {name: music, type: float, shape: [n]}
  - {name: out, type: float, shape: [n], role: output}
  - {name: n, type: int}
cases:
  - {n: 1}
  - {n: 1031}
round: {n: 1024}
flops: n
bytes: 3 * 4 * n
