# The answer is one of the inputs, so it must be exact. `prepare` keeps each p at least 1e-4 from
# where the answer changes. A float sum of a whole row, one term at a time, is out by about 1e-5.
arguments:
  - {name: logits, type: __nv_bfloat16, shape: [rows, vocab], range: [-8, 8]}
  - {name: p, type: float, shape: [rows], range: [0, 1]}
  - {name: cutoffs, type: float, shape: [rows], role: output}
  - {name: rows, type: int}
  - {name: vocab, type: int, multiple_of: 8}
cases:
  - {rows: 1, vocab: 8}
  - {rows: 9, vocab: 72}
  - {rows: 32, vocab: 2056}
round: {rows: 2, vocab: 4096}
timed: {rows: 8192, vocab: 32768}
baseline: memcpy
flops: 4 * rows * vocab
bytes: 2 * rows * vocab + 8 * rows
