# One addition is rounded in only one way, so the output must be exact.
arguments:
  - {name: in, type: float, shape: [rows, cols]}
  - {name: bias, type: float, shape: [cols]}
  - {name: out, type: float, shape: [rows, cols], role: output}
  - {name: rows, type: int}
  - {name: cols, type: int}
cases:
  - {rows: 1, cols: 1}
  - {rows: 5, cols: 768}
  - {rows: 3, cols: 1025}  # One column more than a block can have threads.
  - {rows: 1027, cols: 3}  # So a thread for each row is no way out.
  - {rows: 2, cols: 4099}
  - {rows: 65536, cols: 1}  # One row more than a grid can have blocks along y.
round: {rows: 4, cols: 1024}
flops: rows * cols
bytes: 4 * (2 * rows + 1) * cols
