format: 1
answers:
  - id: order_of_a_reduction
    answer: d
    explanation: >-
      The brackets may go anywhere, but left and right must not swap. The other three all change the
      order of the elements.
  - id: place_in_a_compaction
    answer: 44
    explanation: >-
      Four lanes below it keep theirs, so 40 + 4. The scan is exclusive, and leaves the lane itself
      out.
  - id: one_stable_pass
    answer: 71
    explanation: >-
      The pass sorts by the lowest digit, and keeps the order of keys that tie. That gives 31, 71,
      21, 52, 12.
  - id: short_and_wide
    answer: b
    explanation: >-
      Eight blocks leave most SMs idle. Each element of the matrix is used once, so shared memory
      has nothing to reuse.
  - id: row_of_a_sparse_matrix
    answer: 180
    explanation: >-
      Row 1 is empty, and row 2 has the last two entries. They give 3 * x[1] + 4 * x[2], which is 60
      + 120.
  - id: row_that_cancels
    answer: a
    explanation: >-
      Both terms are then about 100,000,000, and they differ by 1 at most. A float's seven digits
      are all spent on what cancels. In the other rows the mean is not large beside the spread.
