format: 1
questions:
  - id: order_of_a_reduction
    ask: >-
      An operator is associative, but not commutative. Which way of reducing an array with it is
      always right?
    choices:
      - Combine element i with element i + n / 2, and repeat
      - Let each thread take its elements in a grid-stride loop
      - Join the blocks' results in the order that they finish
      - Combine neighbours, then neighbouring results, and repeat
  - id: place_in_a_compaction
    ask: >-
      In one step of a compaction, lanes 0, 2, 3, 6, 7 and 9 keep their elements. The first of them
      goes to out[40]. At which index does lane 7 store its element?
  - id: one_stable_pass
    ask: >-
      A radix sort in base 10 makes its first pass over the keys 52, 31, 12, 71, 21. Which key is
      then second?
  - id: short_and_wide
    ask: >-
      A matrix of 8 rows and ten million columns is multiplied by a vector, with a block for each
      row. The loads are coalesced, but the kernel is far below the memory roof. What helps most?
    choices:
      - Keep tiles of the matrix in shared memory
      - Split each row among many blocks
      - Give each row a warp in place of a block
  - id: row_of_a_sparse_matrix
    ask: >-
      A matrix in CSR has values = [2, 1, 3, 4], columns = [0, 2, 1, 2] and starts = [0, 2, 2, 4].
      It is multiplied by x = [10, 20, 30]. What is y[2]? Everything counts from 0.
  - id: row_that_cancels
    ask: >-
      A kernel takes the variance as the mean of the squares less the square of the mean, in floats.
      For which row is its relative error largest?
    choices:
      - Values from 9,999 to 10,001
      - Values from -10,000 to 10,000
      - Values from 0 to 0.001
