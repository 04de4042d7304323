# Sums of integers are exact in any order.
arguments:
  - {name: amounts, type: int, shape: [n], range: [-1000, 1000]}
  - {name: accounts, type: int, shape: [n], range: [0, 1000000000]}  # `prepare` makes the runs.
  - {name: balances, type: int, shape: [count], role: output}
  - {name: count, type: int}
  - {name: n, type: int}
cases:
  - {count: 1, n: 1}
  - {count: 5, n: 7}
  - {count: 1, n: 131}  # Whole warps with one account.
  - {count: 2, n: 261}
  - {count: 1500, n: 70}
  - {count: 37, n: 5003}
round: {count: 1024, n: 8192}
timed: {count: 2^16, n: 2^25}
baseline: memcpy
bytes: 2 * 4 * n + 4 * count
