# `prepare` fills every input but `draws` from llm_transformer_weights.cuh, which
# llm_transformer_train.py writes. It moves each draw to the middle of a likely token's share, at
# least 0.05 from either end, so the seed chooses the text and rounding cannot change it.
arguments:
  - {name: table, type: __nv_bfloat16, shape: [32, 32]}
  - {name: gains, type: __nv_bfloat16, shape: [5, 32]}
  - {name: weights, type: unsigned int, shape: [54272 / 8], range: [0, 1]}
  - {name: scales, type: __nv_bfloat16, shape: [54272 / 32]}
  - {name: turns, type: float, shape: [32, 32, 2]}
  - {name: page_table, type: int, shape: [2]}
  - {name: numbers, type: int, shape: [33]}
  - {name: draws, type: float, shape: [steps], range: [0, 1]}
  # The reference never rounds. With BF16 between all the kernels, logits of up to 20 are out by
  # about 0.015 (root mean square), and none by much over 0.1. This allows three times as much.
  - name: logits
    type: __nv_bfloat16
    shape: [steps, 32]
    role: output
    tolerance: {absolute: 0.3, relative: 1 / 2^7, rms: 0.05}
  - {name: tokens, type: int, shape: [steps], role: output}
  - {name: steps, type: int}
cases:
  # A whole story, which reaches the second page. A check shows the first case's text.
  - {steps: 19}
round: {steps: 2}
flops: 2 * 54272 * steps
bytes: 54272 * 9 / 16 * steps
