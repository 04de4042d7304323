# The flip of image_flip.yaml, where half a row is whole uint4s. The output must be exact.
reference: image_flip.cu
arguments:
  - name: picture
    type: unsigned char
    shape: [height, width, 3]
    role: in_out
    range: [0, 255]
    image: true
  - {name: height, type: int}
  - {name: width, type: int, multiple_of: 32}
cases:
  - {height: 1, width: 32}
  - {height: 5, width: 96}
  - {height: 2, width: 4128}  # Whole spans, and then a short one.
round: {height: 2, width: 8192}
timed: {height: 4096, width: 8192}
baseline: memcpy
bytes: 2 * 3 * height * width
