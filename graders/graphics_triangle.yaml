arguments:
  # Coverage is exact. A covered pixel's levels add up to 255, so it never passes for black.
  - name: out
    type: unsigned char
    shape: [height, width, 3]
    role: output
    image: true
    tolerance: {absolute: 1}
  - {name: height, type: int}
  - {name: width, type: int}
  - {name: ax, type: int}
  - {name: ay, type: int}
  - {name: bx, type: int}
  - {name: by, type: int}
  - {name: cx, type: int}
  - {name: cy, type: int}
cases:
  - {height: 99, width: 161, ax: 1203, ay: 77, bx: 2450, by: 1130, cx: 190, cy: 1499}
  - {height: 1, width: 1, ax: 1, ay: 2, bx: 40, by: 3, cx: 4, cy: 30}
  - {height: 70, width: 5, ax: 3, ay: 10, bx: 77, by: 500, cx: 20, cy: 1110}
  # Edges through pixels' centres: top, left and slanted; then right, bottom and slanted.
  - {height: 13, width: 11, ax: 24, ay: 24, bx: 152, by: 24, cx: 24, cy: 152}
  - {height: 13, width: 11, ax: 152, ay: 24, bx: 152, by: 152, cx: 24, cy: 152}
  # A corner on a centre, from which an edge rises by the least step, and then falls by it.
  - {height: 5, width: 11, ax: 24, ay: 24, bx: 152, by: 23, cx: 24, cy: 72}
  - {height: 5, width: 11, ax: 24, ay: 24, bx: 152, by: 25, cx: 24, cy: 72}
  # Anticlockwise, and then with no area: neither is drawn.
  - {height: 13, width: 11, ax: 24, ay: 24, bx: 24, by: 152, cx: 152, cy: 24}
  - {height: 13, width: 11, ax: 24, ay: 24, bx: 56, by: 56, cx: 152, cy: 152}
round: {height: 64, width: 96, ax: 100, ay: 50, bx: 1900, by: 400, cx: 500, cy: 1200}
bytes: 3 * height * width
