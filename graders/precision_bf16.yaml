arguments:
  - {name: x, type: __nv_bfloat16, shape: [batch, inputs]}
  - {name: w1, type: __nv_bfloat16, shape: [hidden, inputs]}
  - {name: b1, type: float, shape: [hidden], range: [-1048576, 1048576]}
  - {name: w2, type: __nv_bfloat16, shape: [outputs, hidden]}
  - {name: b2, type: float, shape: [outputs], range: [-1048576, 1048576]}
  - {name: h, type: __nv_bfloat16, shape: [batch, hidden], role: scratch}
  # A typical y is 2^20, and rounding to BF16 changes a number by at most 2^-8 of itself. Rounding
  # x, w1, h and w2 once each leaves y out by about 0.6 of the product of the two. The terms in
  # `batch` allow for chance where there are few values to average over.
  - name: y
    type: float
    shape: [batch, outputs]
    role: output
    tolerance:
      absolute: 10 * 2^(20 - 8)
      rms: (0.85 + 4 / sqrt(batch * hidden) + 7 / sqrt(batch * outputs)) * 2^(20 - 8)
  - {name: batch, type: int}
  - {name: inputs, type: int, multiple_of: 16}
  - {name: hidden, type: int, multiple_of: 16}
  - {name: outputs, type: int}
cases:
  - {batch: 1, inputs: 16, hidden: 16, outputs: 1}
  - {batch: 19, inputs: 16, hidden: 48, outputs: 37}
  - {batch: 3, inputs: 592, hidden: 16, outputs: 5}  # Several steps of a deep tile, and a part.
  # Enough values to show a doubled error, as from widening a pair's upper half with no mask.
  - {batch: 32, inputs: 32, hidden: 64, outputs: 96}
  # As deep as the timed case, where sums that are kept in BF16 lose too much.
  - {batch: 16, inputs: 8192, hidden: 16, outputs: 32}
round: {batch: 16, inputs: 256, hidden: 128, outputs: 32}
timed: {batch: 16, inputs: 8192, hidden: 8192, outputs: 8192}
baseline: cublas
products: [[x, w1, h], [h, w2, y]]
flops: 2 * batch * hidden * (inputs + outputs)
bytes: 2 * hidden * (inputs + outputs) + 2 * batch * inputs + 4 * batch * outputs + 4 * (hidden + outputs)
arithmetic: tensor
figures: true
architecture: 80  # BF16 came with Ampere.
