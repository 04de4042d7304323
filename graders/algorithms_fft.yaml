arguments:
  - {name: in, type: float, shape: [batch, 1024, 2]}
  # Outputs have a root mean square of 18. Twiddles from __sincosf, and their cubes, are out by up
  # to
  # 1.5e-6, which leaves an output out by about 3e-5. Twiddles in FP16 leave it out by 5e-3.
  - name: out
    type: float
    shape: [batch, 1024, 2]
    role: output
    tolerance: {absolute: 1e-3, rms: 1.5e-4}
  - {name: batch, type: int}
cases:
  - {batch: 1}
  - {batch: 3}
round: {batch: 4}
timed: {batch: 2^15}
baseline: memcpy
flops: 5 * 1024 * 10 * batch
bytes: 2 * 8 * 1024 * batch
