# Nothing is computed, so the output must be exact. Every case fits in a block of 256. The first
# has two warps, so that a race between warps is there to be shown.
arguments:
  - {name: data, type: float, shape: [n], role: in_out}
  - {name: n, type: int}
cases:
  - {n: 40}
  - {n: 1}
  - {n: 2}
  - {n: 255}
  - {n: 256}
round: {n: 200}  # Some threads of the block have no element, and must still reach the barrier.
bytes: 2 * 4 * n
