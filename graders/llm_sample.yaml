# `prepare` puts each draw in the middle of a token's share, at least 2e-4 from either end. A float
# sum of a whole row, one term at a time, is out by about 1e-5.
arguments:
  - {name: logits, type: __nv_bfloat16, shape: [rows, vocab], range: [-8, 8]}
  - {name: cutoffs, type: float, shape: [rows], range: [2, 8]}
  - {name: draws, type: float, shape: [rows], range: [0, 1]}
  - {name: tokens, type: int, shape: [rows], role: output}
  - {name: rows, type: int}
  - {name: vocab, type: int, multiple_of: 8}
cases:
  - {rows: 1, vocab: 8}
  - {rows: 37, vocab: 40}
  - {rows: 7, vocab: 2312}
named_cases:
  # Only in a row of the timed length is a share so small that sums in BF16 miss it.
  long_rows_need_float_sums:
    sizes: {rows: 32, vocab: 32768}
    seed: 1
round: {rows: 2, vocab: 4096}
timed: {rows: 4096, vocab: 32768}
baseline: memcpy
flops: 3 * rows * vocab
bytes: 2 * rows * vocab + 12 * rows
