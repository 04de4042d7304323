# The scan of patterns_scan.yaml, in whole groups of four. Its sums are exact in any order.
reference: patterns_scan.cu
arguments:
  - {name: in, type: int, shape: [n], range: [-1000, 1000]}
  - {name: out, type: int, shape: [n], role: output}
  - {name: n, type: int, multiple_of: 4}
cases:
  - {n: 4}
  - {n: 1028}
  - {n: 300004}  # Enough tiles for one to look past more than 32.
round: {n: 49152}
timed: {n: 2^26}
baseline: memcpy
bytes: 2 * 4 * n
