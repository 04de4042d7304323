format: 1
answers:
  - id: barrier_in_a_flip
    answer: b
    explanation: >-
      A barrier holds only the threads of one block. Another block may overwrite the mirror pixel
      before it is read. Let one thread own both pixels of a pair.
  - id: what_a_table_replaces
    answer: c
    explanation: >-
      A table stands in for any function of one byte, and a chain of such functions is one too. The
      others also depend on the neighbours, or on the position.
  - id: blend_of_four
    answer: 75
    explanation: The top row gives 125 and the bottom row 25. Halfway between them is 75.
  - id: what_suits_constant
    answer: a
    explanation: >-
      Its cache hands one value to the whole warp in one pass. 32 different addresses take 32
      passes, even if they are neighbours.
  - id: cost_of_two_passes
    answer: 18
    explanation: >-
      The window is 9 wide, so 9 along the row and 9 down the column. The full square would cost 81.
  - id: halos_add_up
    answer: 484
    explanation: >-
      Work backwards. The 3 x 3 filter needs 18 x 18 values, and to make those the 5 x 5 filter
      needs 22 x 22.
