arguments:
  - {name: logits, type: __nv_bfloat16, shape: [rows, vocab], range: [-4, 4]}  # See `prepare`.
  - {name: targets, type: int, shape: [rows], range: [0, 1000000000]}
  # A float near 130 is rounded by up to 8e-6, a few times over. Adding the weights one at a time
  # puts the total out by at most 2^-24 each, and its logarithm by as much.
  - name: losses
    type: float
    shape: [rows]
    role: output
    tolerance: {absolute: 6e-5 + vocab / 2^24}
  - {name: rows, type: int}
  - {name: vocab, type: int, multiple_of: 8}
cases:
  - {rows: 1, vocab: 8}
  - {rows: 9, vocab: 40}
  - {rows: 5, vocab: 2056}
round: {rows: 4, vocab: 8192}
timed: {rows: 8192, vocab: 32768}
baseline: memcpy
flops: 4 * rows * vocab
bytes: 2 * rows * vocab + 8 * rows
