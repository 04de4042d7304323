arguments:
  # `prepare` builds the scene, of at most 7 spheres, and keeps every ray clear of its edges.
  - {name: directions, type: float, shape: [height, width, 3]}
  - {name: spheres, type: float, shape: [count, 4]}
  - {name: colours, type: float, shape: [count, 3], range: [0.2, 1]}
  - {name: sun, type: float, shape: [3]}
  # Every ray is steady to a level (graphics_steady_rays.cuh), so a byte is out by at most one.
  - name: out
    type: unsigned char
    shape: [height, width, 3]
    role: output
    image: true
    tolerance: {absolute: 1}
  - {name: count, type: int}
  - {name: height, type: int}
  - {name: width, type: int}
cases:
  - {count: 6, height: 37, width: 57}
  - {count: 1, height: 1, width: 1}
  - {count: 4, height: 35, width: 19}
round: {count: 7, height: 96, width: 128}
bytes: 15 * height * width
