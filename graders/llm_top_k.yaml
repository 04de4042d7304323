# The answer is one of the inputs, so it must be exact.
arguments:
  - {name: logits, type: __nv_bfloat16, shape: [rows, vocab], range: [-8, 8]}  # See `prepare`.
  - {name: k, type: int, shape: [rows], range: [0, 1000000000]}
  - {name: cutoffs, type: float, shape: [rows], role: output}
  - {name: rows, type: int}
  - {name: vocab, type: int, multiple_of: 8}
cases:
  - {rows: 1, vocab: 8}
  - {rows: 13, vocab: 40}
  - {rows: 5, vocab: 2056}
round: {rows: 2, vocab: 4096}
timed: {rows: 8192, vocab: 32768}
baseline: memcpy
bytes: 2 * rows * vocab + 8 * rows
