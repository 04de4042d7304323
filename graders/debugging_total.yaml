# Sums of integers are exact in any order. No element is zero, so each one that is lost shows.
arguments:
  - {name: in, type: int, shape: [n], range: [1, 1000]}
  - {name: out, type: int, shape: [1], role: output}
  - {name: n, type: int}
cases:
  - {n: 1}
  - {n: 257}
  - {n: 9001}  # More blocks of 256 than a warp has lanes.
round: {n: 4096}
bytes: 4 * n
