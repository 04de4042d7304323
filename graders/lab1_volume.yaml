arguments:
  - {name: in, type: float, shape: [clips, samples]}
  - {name: gain, type: float, shape: [clips], range: [0.25, 4]}
  # One product, so one rounding: this allows two steps of a float.
  - {name: out, type: float, shape: [clips, samples], role: output, tolerance: {relative: 2.4e-7}}
  - {name: clips, type: int}
  - {name: samples, type: int}
cases:
  - {clips: 1, samples: 1}
  - {clips: 3, samples: 5}
  - {clips: 67, samples: 33}
  - {clips: 2, samples: 1100}
  - {clips: 259, samples: 261}  # Both pass a block of 256, so gridDim cannot stand in for blockDim.
round: {clips: 64, samples: 256}
timed: {clips: 1000, samples: 256}  # Small on purpose: launches are the cost here.
baseline: reference
times_launch_gaps: true
flops: clips * samples
bytes: 4 * (2 * clips * samples + clips)
