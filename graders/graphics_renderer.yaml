arguments:
  # `prepare` builds a ring and its camera. The ring has a square number of vertices. Nine more
  # make three small triangles, which show how corners are rounded.
  - {name: matrix, type: float, shape: [4, 4]}
  - {name: positions, type: float, shape: [vertex_count, 3]}
  - {name: normals, type: float, shape: [vertex_count, 3]}
  - {name: colours, type: float, shape: [vertex_count, 3], range: [0.3, 1]}
  - {name: triangles, type: int, shape: [count, 3], range: [0, 1]}
  - {name: sun, type: float, shape: [3]}
  - {name: screen, type: int, shape: [vertex_count, 3], role: scratch}
  - {name: w, type: float, shape: [vertex_count], role: scratch}
  - {name: keys, type: unsigned int, shape: [height, width], role: scratch}
  # Every vertex projects far from a half, so coverage and depth are exact. The light is
  # continuous, and float errors in it stay far below a level.
  - name: out
    type: unsigned char
    shape: [height, width, 3]
    role: output
    image: true
    tolerance: {absolute: 1}
  - {name: vertex_count, type: int}
  - {name: count, type: int}
  - {name: height, type: int}
  - {name: width, type: int}
cases:
  - {vertex_count: 289, count: 578, height: 51, width: 67}
  - {vertex_count: 36, count: 1, height: 1, width: 1}
  - {vertex_count: 58, count: 94, height: 35, width: 19}  # The ring overhangs both sides.
round: {vertex_count: 256, count: 512, height: 96, width: 128}
bytes: 36 * vertex_count + 12 * count + 3 * height * width
