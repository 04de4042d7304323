# Prices are positive, so a zero from a missing lane shows. `prepare` plants the minimum, by n % 4.
arguments:
  - {name: prices, type: int, shape: [n], range: [1000, 2000000000]}
  - {name: lowest, type: int, shape: [1], role: output}
  - {name: n, type: int}
cases:
  - {n: 64}
  - {n: 100}
  - {n: 1}
  - {n: 35}
  - {n: 257}
  - {n: 260}
  - {n: 1030}
round: {n: 2048}
bytes: 4 * n
