# The blur of image_blur.yaml, in rows of whole float4s. Its tolerance is derived there.
reference: image_blur.cu
arguments:
  - {name: in, type: float, shape: [height, width], range: [0, 1], image: true}
  - {name: weights, type: float, shape: [15], range: [0.8, 1.2]}
  - name: out
    type: float
    shape: [height, width]
    role: output
    image: true
    tolerance: {absolute: 8e-6}
  - {name: scratch, type: float, shape: [height, width], role: scratch}
  - {name: height, type: int}
  - {name: width, type: int, multiple_of: 4}
cases:
  - {height: 1, width: 4}  # Smaller than the window.
  - {height: 35, width: 36}
  - {height: 3, width: 516}
round: {height: 32, width: 448}
timed: {height: 4096, width: 8192}
baseline: memcpy
flops: 2 * 2 * 15 * height * width
bytes: 2 * 4 * height * width
