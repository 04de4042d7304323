arguments:
  # `prepare` folds them into the classes.
  - {name: labels, type: int, shape: [n], range: [0, 1000000]}
  # Adding 1 / n for each sample is the least accurate way. It is out by under 6e-8 * n of the
  # share, and in these cases a lost sample by at least ten times as much.
  - name: shares
    type: float
    shape: [classes]
    role: output
    tolerance: {relative: 6e-8 * (n + 4)}
  - {name: n, type: int}
  - {name: classes, type: int}
cases:
  - {n: 100, classes: 8}  # First, because the lesson uses it.
  - {n: 1, classes: 1}
  - {n: 1031, classes: 3}
  - {n: 37, classes: 259}  # Most classes have no sample.
round: {n: 512, classes: 16}
bytes: 4 * (n + classes)
