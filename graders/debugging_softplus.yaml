arguments:
  # `prepare` adds one near -50 and one near 100.
  - {name: in, type: float, shape: [n], range: [-20, 20]}
  # Outputs go down to 1e-22, so the bound is relative. It lets __expf through, which is out by up
  # to 61 units in the last place at -51: 7e-6.
  - {name: out, type: float, shape: [n], role: output, tolerance: {relative: 1e-5}}
  - {name: n, type: int}
cases:
  - {n: 100}  # First, because it shows how the error grows.
  - {n: 1}
  - {n: 1031}
round: {n: 1024}
bytes: 2 * 4 * n
