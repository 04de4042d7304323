# The sketch of image_pipeline.yaml, in rows of whole words. Its tolerance is explained there.
reference: image_pipeline.cu
arguments:
  - {name: rgb, type: unsigned char, shape: [height, width, 3], range: [0, 255], image: true}
  - name: sketch
    type: unsigned char
    shape: [height - 4, width - 4]
    role: output
    image: true
    tolerance: {absolute: 1}
  - {name: height, type: int}
  - {name: width, type: int, multiple_of: 4}
cases:
  - {height: 5, width: 8}  # A sketch of one word.
  - {height: 39, width: 44}
  - {height: 6, width: 1036}
round: {height: 36, width: 260}
timed: {height: 4100, width: 8196}
baseline: memcpy
flops: 35 * height * width
bytes: 3 * height * width + (height - 4) * (width - 4)
